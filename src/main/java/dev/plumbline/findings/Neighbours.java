package dev.plumbline.findings;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plumbline.access.Scope;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexTerms;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Language;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Asks the index for the passages of other documents that come nearest to each statement of a document. */
@Component
class Neighbours {
    private static final int CHUNKS_SEARCHED = 12;

    /** A passage is compared with so many others that its statements find best. */
    private static final int KEPT_A_PASSAGE = 3;

    /** The share of their words from which two statements are compared, whatever else their passages are about. */
    private static final double ALIKE = 0.6;

    /** The same, from which one statement counts as a copy of another. */
    private static final double COPIED = 0.85;

    /** Two documents are near copies when this share of each one's statements is in the other. */
    private static final double COPIED_SHARE = 0.7;

    /** A scan starts from so many statements of a document, and so many rows. The rest can still be found from other documents. */
    private static final int MOST_STATEMENTS = 20_000;

    private static final int MOST_ROWS = 1000;

    /** For each near copy there is one pair of statements that shows it. */
    record Found(Set<Comparison> comparisons, List<Pair> copies) {}

    private record Worded(Statement statement, Set<String> terms) {
        double shareWith(Worded other) {
            return 2.0
                    * terms.stream().filter(other.terms::contains).count()
                    / Math.max(1, terms.size() + other.terms.size());
        }
    }

    private final SearchIndex index;
    private final ChunkStore chunks;
    private final Embedder embedder;

    Neighbours(SearchIndex index, ChunkStore chunks, Embedder embedder) {
        this.index = index;
        this.chunks = chunks;
        this.embedder = embedder;
    }

    /** {@code meanwhile} runs before every hundredth statement. */
    Found of(String path, Runnable meanwhile) {
        LoadingCache<Passage, List<Worded>> worded = Caffeine.newBuilder()
                .maximumSize(1000)
                .build(passage -> Statement.in(passage).stream()
                        .map(each -> new Worded(each, Words.termSet(each.plain())))
                        .toList());
        Set<Comparison> comparisons = new LinkedHashSet<>();
        Map<String, Map<Integer, Pair>> copied = new TreeMap<>();
        int statements = 0;
        int rows = 0;
        for (Passage passage : chunks.inForce(path)) {
            boolean isTable = passage.text().startsWith("|");
            if (statements >= MOST_STATEMENTS || (isTable && rows >= MOST_ROWS)) {
                continue;
            }
            Language language = Language.of(passage.text());
            Map<Passage, Double> votes = new LinkedHashMap<>();
            for (Worded own : worded.get(passage)) {
                if (statements++ % 100 == 0) {
                    meanwhile.run();
                }
                rows += isTable ? 1 : 0;
                int rank = 0;
                int alike = 0;
                for (Passage other :
                        search(passage.heading() + ": " + own.statement().plain(), language, path)) {
                    Optional<Worded> nearest =
                            worded.get(other).stream().max(Comparator.comparingDouble(own::shareWith));
                    if (nearest.isEmpty()) {
                        continue;
                    }
                    Statement theirs = nearest.get().statement();
                    double share = own.shareWith(nearest.get());
                    if (share >= COPIED || theirs.plain().equals(own.statement().plain())) {
                        copied.computeIfAbsent(other.source(), first -> new TreeMap<>())
                                .putIfAbsent(statements, Pair.of(own.statement(), theirs));
                    }
                    if (!Words.of(theirs.plain())
                            .equals(Words.of(own.statement().plain()))) {
                        votes.merge(other, 1.0 / ++rank, Double::sum);
                        if (share >= ALIKE && alike++ < KEPT_A_PASSAGE) {
                            comparisons.add(Comparison.of(passage, other));
                        }
                    }
                }
            }
            votes.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .limit(KEPT_A_PASSAGE)
                    .forEach(each -> comparisons.add(Comparison.of(passage, each.getKey())));
        }
        double least = COPIED_SHARE * statements;
        return new Found(
                comparisons,
                copied.entrySet().stream()
                        .filter(each -> each.getValue().size() >= least
                                && each.getValue().size() >= COPIED_SHARE * countStatements(each.getKey()))
                        .map(each -> each.getValue().values().iterator().next())
                        .toList());
    }

    private int countStatements(String path) {
        return chunks.inForce(path).stream()
                .mapToInt(passage -> Statement.in(passage).size())
                .sum();
    }

    /** The best first. */
    private List<Passage> search(String statement, Language language, String outside) {
        String text = StringUtils.truncate(statement, Question.LONGEST);
        float[] vector = embedder.reads(text)
                ? embedder.embedQueries(List.of(text), Priority.INDEX).get(0)
                : null;
        return chunks
                .find(
                        index.search(IndexTerms.of(text, language), vector, Scope.EVERYTHING, CHUNKS_SEARCHED),
                        Scope.EVERYTHING)
                .stream()
                .map(Chunk::passage)
                .filter(passage -> !passage.source().equals(outside))
                .toList();
    }
}
