package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The search for evidence so far.
 *
 * @param queries every query tried, the current one last
 * @param resolvedQuestion the user's question, with a follow-up's subject put in and its spelling corrected
 * @param earlier the evidence of earlier passes, which a writer still sees
 * @param beforeWeb how the documents declined the question, once the hits are from the web
 */
public record Search(
        List<String> queries,
        String resolvedQuestion,
        Plan plan,
        Pass pass,
        List<Graded> earlier,
        @Nullable Status beforeWeb) {
    /** Stands between the queries of one rewrite. */
    public static final String BETWEEN_QUERIES = " | ";

    /** A hit and its grade. Higher is better; the scale depends on the grader. */
    public record Graded(Hit hit, double grade) {}

    /**
     * One round of the loop.
     *
     * @param probes what hits are ranked against: the plan's parts, or a rewrite's queries
     * @param widening queries that only bring more candidates
     * @param found the hits of each probe
     * @param quotes from a grader that reads the words to be quoted
     * @param evidence the hits that passed grading, best first
     * @param proposal the next query, from an LLM that this pass has already called; empty if it gave none
     */
    public record Pass(
            List<String> probes,
            List<String> widening,
            List<List<Hit>> found,
            List<Quote> quotes,
            List<Graded> evidence,
            @Nullable String proposal) {
        static Pass of(List<String> probes, List<String> widening, List<List<Hit>> found) {
            return new Pass(probes, widening, found, List.of(), List.of(), null);
        }
    }

    static Search of(String question) {
        return new Search(
                List.of(question),
                question,
                new Plan(Plan.Kind.LOOKUP, List.of(question)),
                Pass.of(List.of(question), List.of(), List.of()),
                List.of(),
                null);
    }

    public String query() {
        return queries.get(queries.size() - 1);
    }

    public int rewrites() {
        return queries.size() - 1;
    }

    public boolean isOnWeb() {
        return beforeWeb != null;
    }

    /** True when the hits were scored against the question itself, and not against a rewrite. */
    public boolean isOnQuestion() {
        return isOnWeb() || pass.probes().equals(plan.parts());
    }

    /** The probes' hits take turns. */
    public List<Hit> hits() {
        Set<Passage> seen = new HashSet<>();
        return IntStream.range(
                        0, pass.found().stream().mapToInt(List::size).max().orElse(0))
                .boxed()
                .flatMap(rank -> pass.found().stream()
                        .flatMap(hits -> hits.stream().skip(rank).limit(1)))
                .filter(hit -> seen.add(hit.focus()))
                .toList();
    }

    public List<Hit> hitsFor(int part) {
        return pass.probes().equals(plan.parts()) ? pass.found().get(part) : hits();
    }

    public boolean isOverview() {
        return hits().stream().anyMatch(Hit::isOfOverview);
    }

    public List<Graded> evidence() {
        return pass.evidence();
    }

    public @Nullable String proposal() {
        return pass.proposal();
    }

    public List<Passage> passages() {
        return evidence().stream()
                .map(graded -> graded.hit().passage())
                .distinct()
                .toList();
    }

    /** The quotes that make up the answer, in its order; none unless the grader graded quotes. */
    public List<Quote> chosen() {
        return evidence().isEmpty()
                ? List.of()
                : pass.quotes().stream()
                        .filter(quote -> quote.estimate().passes())
                        .toList();
    }

    /** What each part would be answered with, however doubtful. The grader lists a part's best quote first. */
    public List<Quote> closest() {
        Set<Integer> parts = new HashSet<>();
        return pass.quotes().stream()
                .filter(quote -> !quote.units().isEmpty() && parts.add(quote.part()))
                .toList();
    }

    /** The parts that no chosen quote answers. */
    public List<String> uncovered() {
        List<Quote> chosen = chosen();
        return IntStream.range(0, chosen.isEmpty() ? 0 : plan.parts().size())
                .filter(part -> chosen.stream().noneMatch(quote -> quote.part() == part))
                .mapToObj(plan.parts()::get)
                .toList();
    }

    public boolean hasTried(String query) {
        return queries.stream().anyMatch(tried -> Words.of(tried).equals(Words.of(query)));
    }

    /** True after a first pass that only skimmed for quotes, so that even the same query is worth another. */
    public boolean canReadDeeper() {
        return rewrites() == 0 && !pass.quotes().isEmpty();
    }

    public Search planned(Plan made) {
        return new Search(queries, resolvedQuestion, made, Pass.of(made.parts(), List.of(), List.of()), earlier, null);
    }

    /** The same pass for some probes, and what each found. */
    public Search probing(List<String> probes, List<List<Hit>> found) {
        return with(Pass.of(probes, pass.widening(), found));
    }

    public Search onWeb(String question, List<Hit> found, Status declined) {
        return new Search(
                queries, question, plan, Pass.of(List.of(question), List.of(), List.of(found)), List.of(), declined);
    }

    public Search graded(List<Graded> passed, List<Quote> quotes) {
        return with(new Pass(pass.probes(), pass.widening(), pass.found(), quotes, passed, pass.proposal()));
    }

    public Search proposing(@Nullable String query) {
        return with(new Pass(pass.probes(), pass.widening(), pass.found(), pass.quotes(), pass.evidence(), query));
    }

    /** For when the documents have changed. */
    public Search withoutEarlier() {
        return new Search(queries, resolvedQuestion, plan, pass, List.of(), beforeWeb);
    }

    /** Quotes must answer the question itself, so there a rewrite only widens the search. For a writer it may be the next hop. */
    public Search next(String query, String newQuestion) {
        Plan now = newQuestion.equals(resolvedQuestion) || Plan.isSmallTalk(newQuestion) ? plan : Plan.of(newQuestion);
        List<String> several =
                query.equals(newQuestion) ? List.of() : List.of(query.split(Pattern.quote(BETWEEN_QUERIES), -1));
        boolean quoting = !pass.quotes().isEmpty();
        return new Search(
                Stream.concat(queries.stream(), Stream.of(query)).toList(),
                newQuestion,
                now,
                quoting || several.isEmpty()
                        ? Pass.of(now.parts(), several, List.of())
                        : Pass.of(several, List.of(), List.of()),
                quoting || evidence().isEmpty() ? earlier : evidence(),
                null);
    }

    private Search with(Pass changed) {
        return new Search(queries, resolvedQuestion, plan, changed, earlier, beforeWeb);
    }
}
