package dev.plumbline.audit;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Json;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.records.AnswerIndex;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.tabular.Spreadsheet;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Turn;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Recorded answers as files, as a reader with some scope may see them. */
@Component
public class Exports {
    private static final int PAGE = 500;

    private final AnswerStore answers;
    private final Labels labels;
    private final Conversations conversations;

    Exports(AnswerStore answers, Labels labels, Conversations conversations) {
        this.answers = answers;
        this.labels = labels;
        this.conversations = conversations;
    }

    /** The lines of a CSV file. Its first character tells a spreadsheet that it is UTF-8. */
    public Stream<String> csv(AnswerIndex.Filter filter, Scope scope) {
        return Stream.concat(
                Stream.of(
                        "\uFEFFid,time,status,question,answer,sources,draft_verdict,draft_faithfulness,rewrites,millis,cost,helpful,hallucinated,draft,draft_hallucinated,labels,comment,caller,via,withdrawn,bot,version"),
                rows(
                        filter,
                        scope,
                        (entry, transcript, feedback) -> Spreadsheet.row(
                                entry.id(),
                                entry.time(),
                                entry.status(),
                                entry.question(),
                                transcript.answer().answer(),
                                String.join("\n", sources(transcript.answer())),
                                entry.verdict(),
                                entry.faithfulness(),
                                entry.rewrites(),
                                entry.millis(),
                                entry.cost(),
                                feedback.helpful(),
                                latestLabel(feedback, Feedback.ANSWER, transcript),
                                transcript.draft(),
                                latestLabel(feedback, Feedback.DRAFT, transcript),
                                feedback.labels().stream()
                                        .map(Exports::describe)
                                        .collect(joining("\n")),
                                feedback.comment(),
                                entry.caller() == null ? null : entry.caller().name(),
                                entry.caller() == null ? null : entry.caller().via(),
                                entry.withdrawn(),
                                entry.bot(),
                                entry.version())));
    }

    /** A label on a draft that was delivered unchanged is one on the answer too, and the other way round. */
    private static @Nullable Boolean latestLabel(Feedback feedback, String about, Transcript transcript) {
        boolean isOneText = transcript.draft() != null
                && Markup.plain(transcript.draft())
                        .equals(Markup.plain(transcript.answer().answer()));
        return feedback.labels().stream()
                .filter(label -> isOneText || label.about().equals(about))
                .reduce((earlier, later) -> later)
                .map(Feedback.Label::hallucinated)
                .orElse(null);
    }

    private static String describe(Feedback.Label label) {
        return label.about()
                + (label.hallucinated() ? " hallucinated" : " supported")
                + (label.reviewer().isEmpty() ? "" : " (" + label.reviewer() + ")");
    }

    /** Each question as a row for {@code eval}. Only an answer that someone found helpful, and nobody hallucinated, becomes a reference. */
    public Stream<String> dataSet(AnswerIndex.Filter filter, Scope scope) {
        return rows(filter, scope, (entry, transcript, feedback) -> {
            Answer answer = transcript.answer();
            boolean approved = !answer.citations().isEmpty()
                    && !answer.withdrawn()
                    && Boolean.TRUE.equals(feedback.helpful())
                    && feedback.labels().stream().noneMatch(Feedback.Label::hallucinated);
            List<Map<String, Object>> history = history(transcript, scope);
            return Json.write(Json.object(
                    "id",
                    entry.id(),
                    "type",
                    "was_" + entry.status(),
                    "question",
                    entry.question(),
                    "history",
                    history.isEmpty() ? null : history,
                    "answerable",
                    approved ? true : null,
                    "reference",
                    approved ? Markup.withoutCitations(answer.answer()) : null,
                    "sources",
                    approved ? sources(answer) : null,
                    "caller",
                    entry.caller()));
        });
    }

    /** The turns before an answer, as a data set has them. */
    public List<Map<String, Object>> history(Transcript transcript, Scope scope) {
        return Stream.concat(
                        transcript.earlierQuestions().stream().map(asked -> new Turn(asked, "")),
                        conversations.before(transcript.answer().id(), scope).stream())
                .flatMap(turn -> Stream.of(
                        Json.object("role", "user", "content", turn.question()),
                        Json.object("role", "assistant", "content", turn.answer())))
                .toList();
    }

    private interface Line {
        String of(AnswerIndex.Entry entry, Transcript transcript, Feedback feedback);
    }

    private Stream<String> rows(AnswerIndex.Filter filter, Scope scope, Line line) {
        return answers.entries(filter, null, PAGE, scope)
                .flatMap(entry -> answers.transcript(entry.id(), scope).stream()
                        .map(transcript -> line.of(
                                entry, transcript, labels.find(entry.id()).orElse(Feedback.NONE))));
    }

    private static List<String> sources(Answer answer) {
        return answer.citations().stream()
                .map(Answer.Citation::source)
                .distinct()
                .toList();
    }
}
