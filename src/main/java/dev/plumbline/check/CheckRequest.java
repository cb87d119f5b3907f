package dev.plumbline.check;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Row;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An answer to check against its sources. */
public record CheckRequest(
        String answer, List<Passage> passages, @Nullable String question) {

    // Our name for each column, then RAGAS's, then DeepEval's.
    public static final List<String> ANSWER = List.of("answer", "response", "actual_output");
    public static final List<String> CONTEXTS =
            List.of("contexts", "retrieved_contexts", "retrieval_context", "context");
    public static final List<String> QUESTION = List.of("question", "user_input", "input");

    /** The columns that a batch must have. */
    public static final List<List<String>> COLUMNS = List.of(ANSWER, CONTEXTS);

    /** The answer's claims, beside the parts of the sources that bear on them. */
    public Draft draft() {
        return Draft.of(answer, new Evidence(Shortlist.of(passages, answer)));
    }

    /** One request as JSON, where a wrong type is an error and not a spreadsheet's doing. */
    public static CheckRequest of(Fields body) {
        Stream.concat(ANSWER.stream(), QUESTION.stream()).forEach(body::text);
        body.texts("contexts");
        return of(Row.of(1, 1, body.node()));
    }

    public static CheckRequest of(Row row) {
        String answer = row.text(ANSWER)
                .orElseThrow(() -> Problem.invalid("\"answer\" is missing. Send the text to check as a string."));

        List<String> contexts = row.texts(CONTEXTS)
                .orElseThrow(
                        () -> Problem.invalid("\"contexts\" is missing. Send the source texts as a list of strings."));
        return new CheckRequest(
                answer,
                contexts.stream().map(Passage::of).toList(),
                row.text(QUESTION).filter(text -> !text.isBlank()).orElse(null));
    }
}
