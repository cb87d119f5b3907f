package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Judgement;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Prompts;
import dev.plumbline.models.LocalModels;
import dev.plumbline.text.Computed;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Turn;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns a settled inquiry into its Answer and transcript. */
@Component
public class Conclusion {
    private static final int NEAREST = 3;

    private final Originals originals;
    private final ClaimChecker checker;
    private final LocalModels models;
    private final Answerer answerer;
    private final Prompts prompts;

    Conclusion(ClaimChecker checker, LocalModels models, Answerer answerer, Originals originals, Prompts prompts) {
        this.prompts = prompts;
        this.originals = originals;
        this.checker = checker;
        this.models = models;
        this.answerer = answerer;
    }

    public Transcript conclude(Inquiry inquiry) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        if (inquiry.stage() instanceof Stage.Verified verified) {
            return ofVerified(inquiry, verified, now);
        }
        Outcome outcome = inquiry.at(Stage.Settled.class).outcome();
        Optional<Outcome.Answered> answered = Optional.of(
                        outcome instanceof Outcome.BrokenOff broken ? broken.sent() : outcome)
                .filter(Outcome.Answered.class::isInstance)
                .map(Outcome.Answered.class::cast);
        Answer.Usage usage = inquiry.usageUntil(now);
        Answer answer =
                answered.map(each -> answer(inquiry, each, usage)).orElseGet(() -> decline(inquiry, outcome, usage));

        if (!answer.answer().startsWith(inquiry.sent().text())) {
            throw new IllegalStateException("The answer does not begin with what was sent");
        }
        List<Passage> evidence = Stream.of(
                        answered.stream().flatMap(each -> each.cited().stream()),
                        inquiry.judgements().stream()
                                .flatMap(judgement -> judgement.draft().evidence().passages().stream()),
                        answered.stream().flatMap(each -> each.written().draft().evidence().passages().stream()),
                        inquiry.search().read().stream()
                                .filter(any -> answerer.isLlm())
                                .map(Hit::passage))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        Optional<Judgement> first = inquiry.judgements().stream().findFirst();
        Map<String, String> names = new TreeMap<>(models.loaded());
        names.put("writer", answerer.name());
        inquiry.trace().stream()
                .flatMap(step -> step.fallback().stream())
                .findFirst()
                .ifPresent(model -> names.put("fallback", model));
        return new Transcript(
                answer,
                now,
                inquiry.terms().mode(),
                inquiry.search().queries(),
                evidence,
                first.map(judgement -> judgement.draft().text())
                        .or(() -> answered.map(Outcome::text))
                        .orElse(null),
                first.map(judgement -> draftCheck(judgement, evidence)).orElse(null),
                names,
                inquiry.search().tried().stream()
                        .filter(query -> query.kind() == Query.Kind.PROPOSED
                                && !inquiry.question().earlier().isEmpty())
                        .map(Query::text)
                        .findFirst()
                        .orElse(null),
                earlierQuestions(inquiry),
                answered.map(Outcome.Answered::relevance).orElse(null),
                null,
                prompts.versions(),
                null);
    }

    /** With its quotes numbered by their passages' places among all the evidence. */
    private Check draftCheck(Judgement judgement, List<Passage> evidence) {
        List<Passage> own = judgement.draft().evidence().passages();
        return checker.summarize(judgement).renumbered(n -> evidence.indexOf(own.get(n - 1)) + 1);
    }

    private static List<String> earlierQuestions(Inquiry inquiry) {
        return inquiry.terms().request().conversationId() != null
                ? List.of()
                : inquiry.question().earlier().stream().map(Turn::question).toList();
    }

    private Transcript ofVerified(Inquiry inquiry, Stage.Verified verified, Instant now) {
        String question = inquiry.question().text();
        Answer answer = new Answer(
                inquiry.terms().request().id(),
                question,
                Status.ANSWERED,
                verified.text(),
                false,
                Answer.Citation.numbering(verified.sources(), originals),
                List.of(),
                null,
                List.of(),
                List.of(),
                null,
                null,
                inquiry.trace(),
                inquiry.usageUntil(now),
                null,
                false,
                false,
                verified.mark());
        return new Transcript(
                answer,
                now,
                inquiry.terms().mode(),
                List.of(question),
                verified.sources(),
                null,
                null,
                Map.of(),
                null,
                earlierQuestions(inquiry),
                null,
                null,
                prompts.versions(),
                null);
    }

    private Answer answer(Inquiry inquiry, Outcome.Answered outcome, Answer.Usage usage) {
        List<Answer.Citation> citations = Answer.Citation.numbering(outcome.cited(), originals);
        Attempt.Written written = outcome.written();
        boolean fromWeb = inquiry.search().beforeWeb().isPresent();
        boolean isOpen = !written.unanswered().isEmpty();
        StringJoiner text = new StringJoiner("\n\n").add(outcome.text());
        // The cause's own words may quote a prompt, which not every reader of the record may see.
        Problem.Details problem = inquiry.at(Stage.Settled.class).outcome() instanceof Outcome.BrokenOff broken
                ? new Problem(broken.cause(), Notices.BROKEN_OFF).details()
                : null;
        if (problem != null) {
            text.add(inquiry.notice(Notices.BROKEN_OFF));
        }
        if (outcome.isWithdrawn()) {
            text.add(inquiry.notice(Notices.WITHDRAWN));
        }
        if (!outcome.removed().isEmpty()) {
            text.add(inquiry.notice(Notices.LEFT_OUT));
        }
        Computed computed = outcome.cited().stream()
                .map(Passage::computed)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (computed != null && computed.unreadCells() > 0) {
            text.add(inquiry.notice(Notices.UNREAD_CELLS, computed.unreadCells()));
        }
        if (written instanceof Attempt.Quoted
                && outcome.cited().stream().anyMatch(passage -> passage.tableRows() > 0)) {
            text.add(inquiry.notice(Notices.SOME_ROWS));
        } else if (written instanceof Attempt.Worded worded ? worded.isCutOff() : isOpen) {
            text.add(inquiry.notice(Notices.CUT));
        }
        if (written instanceof Attempt.Worded
                && !outcome.isWithdrawn()
                && (isOpen || (outcome.removed().isEmpty() && requireNonNullElse(outcome.relevance(), 1.0) < 1))) {
            text.add(inquiry.notice(Notices.PARTLY));
        }
        if (citations.stream().anyMatch(Answer.Citation::outdated)) {
            text.add(inquiry.notice(Notices.OUTDATED));
        }
        if (fromWeb) {
            text.add(inquiry.notice(Notices.FROM_WEB));
        }
        return new Answer(
                inquiry.terms().request().id(),
                inquiry.question().text(),
                problem == null ? Status.ANSWERED : Status.FAILED,
                text.toString(),
                fromWeb,
                citations,
                List.of(),
                outcome.check(),
                outcome.removed(),
                written.unanswered(),
                written instanceof Attempt.Quoted quoted ? quoted.confidence() : null,
                computed,
                inquiry.trace(),
                usage,
                problem,
                false,
                outcome.isWithdrawn(),
                null);
    }

    private Answer decline(Inquiry inquiry, Outcome outcome, Answer.Usage usage) {
        List<Passage> nearest = inquiry.search().found().stream()
                .map(Hit::window)
                .distinct()
                .limit(Status.isIntroduction(outcome.text()) ? 0 : NEAREST)
                .toList();
        return new Answer(
                inquiry.terms().request().id(),
                inquiry.question().text(),
                outcome.status(),
                outcome.text(),
                false,
                List.of(),
                Answer.Citation.numbering(nearest, originals),
                null,
                outcome.removed(),
                List.of(),
                null,
                null,
                inquiry.trace(),
                usage,
                null,
                false,
                false,
                null);
    }
}
