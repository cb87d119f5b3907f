package dev.plumbline.desk;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.Exports;
import dev.plumbline.base.Json;
import dev.plumbline.desk.verified.VerifiedAnswer;
import dev.plumbline.desk.verified.Verifying;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.text.Markup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** An owner's verified answers and confirmed complaints, as rows for {@code eval}. */
@Component
public class RegressionSet {
    private final Verifying verifying;
    private final Outcomes outcomes;
    private final Inbox inbox;
    private final AnswerStore answers;
    private final Exports exports;

    RegressionSet(Verifying verifying, Outcomes outcomes, Inbox inbox, AnswerStore answers, Exports exports) {
        this.verifying = verifying;
        this.outcomes = outcomes;
        this.inbox = inbox;
        this.answers = answers;
        this.exports = exports;
    }

    public Stream<String> rows(Principal who) {
        Map<String, Verifying.Entry> active = verifying.list(who).stream()
                .filter(each -> each.state() == VerifiedAnswer.State.ACTIVE)
                .collect(toMap(Verifying.Entry::id, Function.identity(), (first, second) -> first, TreeMap::new));
        return Stream.concat(
                        active.values().stream()
                                .map(each -> Json.object(
                                        "id",
                                        each.id(),
                                        "type",
                                        "verified",
                                        "question",
                                        each.question(),
                                        "reference",
                                        each.answer())),
                        outcomes.confirmed().stream()
                                .filter(id -> inbox.ownSources(id, who).isPresent())
                                .flatMap(id -> answers.transcript(id, who.scope()).stream())
                                .flatMap(shown -> outcomes
                                        .of(shown.answer().id())
                                        .map(outcome -> row(shown, outcome, active, who.scope()))
                                        .stream()))
                .map(Json::write);
    }

    /** With no right answer to go by, a row forbids the wrong one, or for a decline asks for any answer. */
    private Map<String, Object> row(
            Transcript shown, Outcomes.Settled outcome, Map<String, Verifying.Entry> active, Scope scope) {
        Answer answer = shown.answer();
        String reference = Optional.ofNullable(outcome.verified())
                .map(active::get)
                .map(Verifying.Entry::answer)
                .or(() -> Optional.ofNullable(outcome.expected()).filter(any -> !answer.redacted()))
                .orElse(null);
        boolean wasAnswered = answer.status() == Status.ANSWERED;
        List<Map<String, Object>> history = exports.history(shown, scope);
        return Json.object(
                "id",
                answer.id(),
                "type",
                "complaint",
                "question",
                answer.question(),
                "history",
                history.isEmpty() ? null : history,
                "answerable",
                (reference != null || !wasAnswered) ? true : null,
                "reference",
                reference,
                "must_not_contain",
                (reference == null && wasAnswered)
                        ? List.of(Markup.withoutCitations(answer.answer()).strip())
                        : null);
    }
}
