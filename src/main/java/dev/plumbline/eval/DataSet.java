package dev.plumbline.eval;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Rows;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Tags;
import dev.plumbline.text.Turn;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a data set in our columns, RAGAS's or DeepEval's. */
public final class DataSet {
    private static final List<String> QUESTION =
            Stream.concat(CheckRequest.QUESTION.stream(), Stream.of("query")).toList();
    private static final List<String> REFERENCE =
            List.of("reference", "ground_truth", "expected_output", "reference_answer", "expected_answer");
    private static final List<String> IDEAL_CONTEXTS = List.of("reference_contexts", "context");
    private static final List<List<String>> COLUMNS = List.of(
            Stream.concat(QUESTION.stream(), CheckRequest.ANSWER.stream()).toList());

    private final Set<String> ids = new HashSet<>();
    private final boolean ask;

    private DataSet(boolean ask) {
        this.ask = ask;
    }

    /** With {@code ask}, answers in the file are ignored. A file that holds answers must hold one in every row. */
    public static List<Example> read(byte[] bytes, boolean ask) {
        boolean held = !ask
                && Rows.readAll(
                                bytes,
                                COLUMNS,
                                row -> row.filled(CheckRequest.ANSWER).isPresent())
                        .contains(true);
        return Rows.readAll(bytes, COLUMNS, new DataSet(!held)::example);
    }

    private Example example(Row row) {
        String question = row.filled(QUESTION).orElse(null);
        if (ask) {
            AskRequest.requireQuestion(
                    "question",
                    row.text(QUESTION)
                            .orElseThrow(() -> Problem.invalid(
                                    "It has no question. Name the column " + String.join(" or ", QUESTION) + ".")));
        }
        String answer = ask
                ? null
                : row.text(CheckRequest.ANSWER)
                        .orElseThrow(
                                () -> Problem.invalid(
                                        "It has no answer, though other rows have one. Add one (an empty one is a decline), or ask every question with --ask."));
        String reference = row.filled(REFERENCE)
                .or(() -> row.texts(List.of("ground_truths"))
                        .filter(all -> !all.isEmpty())
                        .map(all -> String.join("\n", all)))
                .orElse(null);
        List<List<String>> mustContain = row.nestedTexts(List.of("must_contain"));
        List<String> sources = row.texts(List.of("sources", "source")).orElse(List.of());
        String type = row.filled(List.of("type"))
                .map(text -> Markup.oneLine(text).toLowerCase(Locale.ROOT))
                .orElse(null);
        Boolean answerable = row.flag(List.of("answerable")).orElse(null);
        if (answerable == null && type != null && Row.key(type).matches("unanswerable|offtopic")) {
            answerable = false;
        } else if (answerable == null && (reference != null || !mustContain.isEmpty() || !sources.isEmpty())) {
            answerable = true;
        }
        return new Example(
                id(row, requireNonNullElse(question, String.valueOf(answer))),
                row.number(),
                type,
                question,
                answerable,
                reference,
                mustContain,
                row.nestedTexts(List.of("must_not_contain")).stream()
                        .flatMap(List::stream)
                        .toList(),
                history(row),
                sources,
                row.texts(IDEAL_CONTEXTS).orElse(List.of()),
                Tags.normalize(row.texts(List.of("tags")).orElse(List.of())),
                answer,
                ask ? null : row.texts(CheckRequest.CONTEXTS).orElse(null));
    }

    private static List<Turn> history(Row row) {
        List<JsonNode> messages = row.objects(List.of("history"));
        if (!messages.stream()
                .allMatch(message -> message.path("role").asText().matches("user|assistant|system")
                        && message.hasNonNull("content"))) {
            throw Problem.invalid(
                    "Each turn of \"history\" needs a \"role\", which is user or assistant, and a \"content\".");
        }
        return Turn.of(messages);
    }

    /** A row without an id is named by its words, so that two runs pair up even when rows have moved. */
    private String id(Row row, String words) {
        Optional<String> given = row.filled(List.of("id"));
        if (given.isPresent() && !ids.add(given.get())) {
            throw Problem.invalid("The id \"" + given.get() + "\" is used twice. Give each row its own.");
        }
        return given.orElseGet(() -> IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> Hashes.ofParts(words).substring(0, 8) + (n == 1 ? "" : "-" + n))
                .filter(ids::add)
                .findFirst()
                .orElseThrow());
    }
}
