package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Verdict;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Language;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Question;
import dev.plumbline.text.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The body of the routes: all that is known about one question. Steps return a changed copy.
 *
 * @param judgements the latest on each draft, in the order of the drafts
 */
public record Inquiry(
        Terms terms,
        Question question,
        Stage stage,
        Search search,
        List<Judgement> judgements,
        List<Answer.TraceStep> trace,
        Budget.Spent spent) {

    /** The request, and the bounds that it was admitted under. */
    public record Terms(
            AskRequest request, Mode mode, int maxRewrites, int maxRepairs, Instant started, Instant deadline) {}

    public static Inquiry of(Terms terms) {
        return new Inquiry(
                terms,
                Question.of(terms.request().question()),
                new Stage.Admitted(),
                Search.NONE,
                List.of(),
                List.of(),
                Budget.Spent.NOTHING);
    }

    /** Camel hashes the body for each expression in a route, and the whole of it is large. */
    @Override
    public int hashCode() {
        return terms.request().id().hashCode();
    }

    /** The name of its stage. */
    public String state() {
        return stage.getClass().getSimpleName();
    }

    /** For a step, which the routes call at one stage only. */
    public <T extends Stage> T at(Class<T> expected) {
        return expected.cast(stage);
    }

    public Listener listener() {
        return terms.request().listener();
    }

    public Sent sent() {
        return listener().sent();
    }

    public boolean isInConversation() {
        return terms.request().conversationId() != null
                || !terms.request().history().isEmpty();
    }

    public boolean isGated() {
        return terms.mode() == Mode.GATE;
    }

    public boolean canRewrite() {
        return search.beforeWeb().isEmpty() && search.rewrites() < terms.maxRewrites();
    }

    /** Only the judge sends a draft back. What code vetoes against an LLM's verdict is just cut, and what was sent cannot be mended. */
    public boolean needsRepair() {
        return stage instanceof Stage.Checked checked
                && repairs() < terms.maxRepairs()
                && !sent().isFailedBy(checked.judgement())
                && checked.judgement().verdicts().stream()
                        .anyMatch(verdict -> verdict.support().isFailure()
                                && (verdict.by() != Verdict.By.CODE
                                        || checked.judgement().relevance() == null));
    }

    public long repairs() {
        return trace.stream().filter(step -> step.step().equals("repair")).count();
    }

    /** The asker's. A message too short to show it has that of the conversation, or else of the best passage. */
    public Language language() {
        return Language.ofFirst(
                question.text(),
                question.allAsked(),
                search.found().stream()
                        .limit(1)
                        .map(hit -> hit.passage().text())
                        .collect(joining()));
    }

    public String notice(String english, Object... values) {
        return Notices.in(language(), english, values);
    }

    public Scope scope() {
        return terms.request().scope();
    }

    public Answer.Usage usageUntil(Instant end) {
        return new Answer.Usage(
                search.rewrites(),
                spent.llmCalls(),
                spent.inputTokens(),
                spent.outputTokens(),
                spent.cost(),
                Math.max(0, Duration.between(terms.started(), end).toMillis()));
    }

    public Inquiry following(List<Turn> turns) {
        return new Inquiry(terms, new Question(question.text(), turns), stage, search, judgements, trace, spent);
    }

    public Inquiry now(Stage next) {
        return new Inquiry(terms, question, next, search, judgements, trace, spent);
    }

    public Inquiry with(Search changed) {
        return new Inquiry(terms, question, stage, changed, judgements, trace, spent);
    }

    public Inquiry searching(List<Query> queries) {
        return with(search.next(queries)).now(new Stage.Searching(queries));
    }

    public Inquiry unanswered(Status status, List<Query> proposals) {
        return now(new Stage.Unanswered(search.beforeWeb().orElse(status), proposals));
    }

    /** Goes on with the draft for a part of the question, or else with what was sent, if there is any. */
    public Inquiry withPartialDraft() {
        return search.partial()
                .map(sent()::leading)
                .or(() -> sent().isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Attempt.Worded(sent().cleared().draft(), List.of(question.text()), false)))
                .map(draft -> with(search.keeping(List.of(), Optional.empty())).now(new Stage.Drafted(draft)))
                .orElse(this);
    }

    public Inquiry ending(Outcome outcome) {
        return now(new Stage.Settled(outcome));
    }

    public Inquiry noting(Judgement latest) {
        return new Inquiry(
                terms,
                question,
                stage,
                search,
                Stream.concat(
                                judgements.stream()
                                        .filter(earlier -> !earlier.draft().equals(latest.draft())),
                                Stream.of(latest))
                        .toList(),
                trace,
                spent);
    }

    public Inquiry tracing(Answer.TraceStep step, Budget.Spent more) {
        return new Inquiry(
                terms,
                question,
                stage,
                search,
                judgements,
                Stream.concat(trace.stream(), Stream.of(step)).toList(),
                spent.plus(more));
    }
}
