package dev.plumbline.audit;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Json;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.Ledger;
import dev.plumbline.tabular.Spreadsheet;
import dev.plumbline.text.Markup;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Recorded answers as files. */
@Component
public class Exports {
    private final Ledger ledger;
    private final AnswerStore answers;
    private final Labels labels;

    Exports(Ledger ledger, AnswerStore answers, Labels labels) {
        this.ledger = ledger;
        this.answers = answers;
        this.labels = labels;
    }

    /** The lines of a CSV file. Its first character tells a spreadsheet that it is UTF-8. */
    public Stream<String> csv(Ledger.Filter filter) {
        return Stream.concat(
                Stream.of(
                        "\uFEFFid,time,status,question,answer,sources,draft_verdict,draft_faithfulness,rewrites,millis,cost,helpful,hallucinated"),
                rows(
                        filter,
                        (entry, answer, feedback) -> Spreadsheet.row(
                                entry.id(),
                                entry.time(),
                                entry.status(),
                                entry.question(),
                                answer.answer(),
                                String.join("\n", sources(answer)),
                                entry.verdict(),
                                entry.faithfulness(),
                                entry.rewrites(),
                                entry.millis(),
                                entry.cost(),
                                feedback.helpful(),
                                feedback.hallucinated())));
    }

    /** Each question as a row for {@code eval}. Only an answer that someone found helpful, and nobody hallucinated, becomes a reference. */
    public Stream<String> dataSet(Ledger.Filter filter) {
        return rows(filter, (entry, answer, feedback) -> {
            boolean approved = answer.status() == Status.ANSWERED
                    && Boolean.TRUE.equals(feedback.helpful())
                    && !Boolean.TRUE.equals(feedback.hallucinated());
            return Json.write(Json.object(
                    "id",
                    entry.id(),
                    "type",
                    "was_" + entry.status(),
                    "question",
                    entry.question(),
                    "answerable",
                    approved ? true : null,
                    "reference",
                    approved ? Markup.withoutCitations(answer.answer()) : null,
                    "sources",
                    approved ? sources(answer) : null));
        });
    }

    private interface Line {
        String of(Ledger.Entry entry, Answer answer, Feedback feedback);
    }

    private Stream<String> rows(Ledger.Filter filter, Line line) {
        return ledger.all(filter)
                .flatMap(entry -> answers.transcript(entry.id()).stream()
                        .map(transcript -> line.of(
                                entry,
                                transcript.answer(),
                                labels.find(entry.id()).orElse(new Feedback(null, null, null, null)))));
    }

    private static List<String> sources(Answer answer) {
        return answer.citations().stream()
                .map(Answer.Citation::source)
                .distinct()
                .toList();
    }
}
