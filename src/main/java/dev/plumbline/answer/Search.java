package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;

import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the passes so far have left behind.
 *
 * @param passes the queries of each pass: the plan's, and then each rewrite's
 * @param found what the latest pass to find anything found, in the order of the prompt
 * @param read every section that went to the answerer
 * @param kept the passages that the writer asked to see again
 * @param partial a draft for a part of the question
 * @param beforeWeb how the documents declined the question, once the search has gone to the web
 */
public record Search(
        List<List<Query>> passes,
        List<Hit> found,
        List<Hit> read,
        List<Passage> kept,
        Optional<Attempt.Written> partial,
        Optional<Status> beforeWeb) {
    static final Search NONE =
            new Search(List.of(), List.of(), List.of(), List.of(), Optional.empty(), Optional.empty());

    public int rewrites() {
        return Math.max(0, passes.size() - 1);
    }

    public List<Query> tried() {
        return passes.stream().flatMap(List::stream).toList();
    }

    public Search next(List<Query> queries) {
        return new Search(
                Stream.concat(passes.stream(), Stream.of(queries)).toList(), found, read, kept, partial, beforeWeb);
    }

    public Search finding(List<Hit> hits) {
        return hits.isEmpty() ? this : new Search(passes, hits, read, kept, partial, beforeWeb);
    }

    /** The answerer has read these, and anything that it left from an earlier pass is used up. */
    public Search reading(List<Hit> hits) {
        return new Search(
                passes,
                found,
                Stream.concat(read.stream(), hits.stream()).distinct().toList(),
                List.of(),
                Optional.empty(),
                beforeWeb);
    }

    public Search keeping(List<Passage> passages, Optional<Attempt.Written> draft) {
        return new Search(passes, found, read, passages, draft, beforeWeb);
    }

    public Search onWeb(Status declined) {
        return new Search(passes, found, read, List.of(), Optional.empty(), Optional.of(declined));
    }

    /** For when the documents have changed. */
    public Search afresh() {
        return new Search(passes, List.of(), List.of(), List.of(), Optional.empty(), beforeWeb);
    }

    /** The question, and then the queries of each rewrite. */
    public List<String> queries() {
        return IntStream.range(0, passes.size())
                .mapToObj(i -> i == 0 ? passes.get(0).get(0).text() : describe(passes.get(i)))
                .toList();
    }

    public static String describe(List<Query> queries) {
        return queries.stream().map(Query::text).distinct().collect(joining(" | "));
    }
}
