package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A grader's marks, one for each hit in order. Zero and above passes.
 *
 * @param proposal the next query, from a grader that is an LLM
 * @param quotes what was graded, from a grader that reads only the words to be quoted
 * @param note a remark for the trace
 */
public record Grades(
        String grader,
        List<Double> marks,
        @Nullable String proposal,
        List<Quote> quotes,
        @Nullable String note) {
    public Grades(String grader, List<Double> marks, @Nullable String proposal) {
        this(grader, marks, proposal, List.of(), null);
    }

    public Grades noting(String remark) {
        return new Grades(grader, marks, proposal, quotes, remark);
    }

    /** A hit has the mark of its best quote. */
    public static Grades ofQuotes(String grader, List<Hit> hits, List<Quote> quotes) {
        return new Grades(
                grader,
                hits.stream()
                        .map(hit -> quotes.stream()
                                .filter(quote -> quote.hit().focus().equals(hit.focus()))
                                .mapToDouble(quote -> quote.estimate().margin())
                                .max()
                                .orElseThrow())
                        .toList(),
                null,
                quotes,
                null);
    }

    /** The hits that pass, best first. */
    public List<Search.Graded> passed(List<Hit> hits) {
        return IntStream.range(0, marks.size())
                .mapToObj(i -> new Search.Graded(hits.get(i), marks.get(i)))
                .filter(graded -> graded.grade() >= 0)
                .sorted(Comparator.comparingDouble(Search.Graded::grade).reversed())
                .toList();
    }
}
