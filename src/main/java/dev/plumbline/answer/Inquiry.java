package dev.plumbline.answer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.text.Markup;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of the routes: all that is known about one question. Steps return a changed copy.
 *
 * @param drafts every draft written, the latest last
 * @param drafting true while the latest draft is still in the running
 * @param outcome null until the question is settled
 */
public record Inquiry(
        Terms terms,
        Search search,
        List<Draft> drafts,
        boolean drafting,
        @Nullable Outcome outcome,
        List<Answer.TraceStep> trace,
        Budget.Spent spent) {

    /**
     * The request, and the bounds that it was admitted under.
     *
     * @param context the latest turns of its conversation
     * @param subject what its conversation is about from this question on
     */
    public record Terms(
            AskRequest request,
            Mode mode,
            int maxRewrites,
            int maxRepairs,
            Instant started,
            Instant deadline,
            List<Turn> context,
            String subject) {}

    public static Inquiry of(Terms terms) {
        return new Inquiry(
                terms, Search.of(terms.request().question()), List.of(), false, null, List.of(), Budget.Spent.NOTHING);
    }

    public boolean isSearching() {
        return outcome == null;
    }

    public boolean hasEvidence() {
        return !search.evidence().isEmpty();
    }

    public boolean hasDraft() {
        return drafting;
    }

    public boolean isGated() {
        return terms.mode() == Mode.GATE;
    }

    public boolean canRewrite() {
        return isSearching() && !search.isOnWeb() && search.rewrites() < terms.maxRewrites();
    }

    public boolean needsCheck() {
        return drafting && draft().judgedAnswer() == null;
    }

    public boolean needsRepair() {
        JudgedAnswer judgedAnswer = drafting ? draft().judgedAnswer() : null;
        return judgedAnswer != null && !judgedAnswer.failed().isEmpty() && repairs() < terms.maxRepairs();
    }

    public Scope scope() {
        return terms.request().scope();
    }

    public String question() {
        return terms.request().question();
    }

    /** The question for a prompt: the user's own words, after the latest turns of the conversation. */
    public String prompted() {
        String earlier = terms.context().stream()
                .map(turn -> "Earlier question: " + Markup.oneLine(turn.question()) + "\nEarlier answer: "
                        + Markup.plain(turn.answer()).replaceFirst("(.{400}).+", "$1") + "\n")
                .collect(joining());
        return Prompts.data(earlier.isEmpty() ? question() : earlier + "The question now: " + question());
    }

    public Inquiry following(List<Turn> turns, String subject, String resolvedQuestion) {
        return new Inquiry(
                new Terms(
                        terms.request(),
                        terms.mode(),
                        terms.maxRewrites(),
                        terms.maxRepairs(),
                        terms.started(),
                        terms.deadline(),
                        turns,
                        subject),
                Search.of(resolvedQuestion),
                drafts,
                drafting,
                outcome,
                trace,
                spent);
    }

    public Draft draft() {
        return drafts.get(drafts.size() - 1);
    }

    public int repairs() {
        return drafts.isEmpty() ? 0 : draft().repairs();
    }

    public Inquiry with(Search changed) {
        return new Inquiry(terms, changed, drafts, drafting, outcome, trace, spent);
    }

    public Inquiry adding(Draft draft) {
        return new Inquiry(terms, search, append(drafts, draft), true, outcome, trace, spent);
    }

    public Inquiry replacing(Draft latest) {
        return new Inquiry(
                terms, search, append(drafts.subList(0, drafts.size() - 1), latest), drafting, outcome, trace, spent);
    }

    public Inquiry droppingDraft() {
        return new Inquiry(terms, search, drafts, false, outcome, trace, spent);
    }

    public Inquiry ending(Outcome end) {
        return new Inquiry(terms, search, drafts, false, end, trace, spent);
    }

    public Inquiry declining(Status status) {
        return ending(Outcome.declined(requireNonNullElse(search.beforeWeb(), status), List.of()));
    }

    public Inquiry reopened(Search changed) {
        return new Inquiry(terms, changed, drafts, false, null, trace, spent);
    }

    public boolean isAnswered() {
        return outcome != null && outcome.status() == Status.ANSWERED;
    }

    /** The chance that the answer resolves the question: for quotes, that those for every part do. Null for a decline. */
    public @Nullable Double confidence() {
        if (outcome == null || outcome.status() != Status.ANSWERED) {
            return null;
        }
        if (search.chosen().isEmpty()) {
            return outcome.relevance();
        }
        List<Quote> best = search.closest();
        return best.size() < search.plan().parts().size()
                ? 0
                : best.stream().mapToDouble(quote -> quote.estimate().chance()).reduce(1, (all, next) -> all * next);
    }

    public Inquiry tracing(Answer.TraceStep step, Budget.Spent more) {
        return new Inquiry(terms, search, drafts, drafting, outcome, append(trace, step), spent.plus(more));
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
