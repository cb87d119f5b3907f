package dev.plumbline.eval.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.eval.Attempt;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.Metric;
import dev.plumbline.eval.Score;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The metrics that the judge's LLM labels. It gives verdicts; the arithmetic is ours. */
@Component
class LlmScores {
    private static final JsonArraySchema NUMBERS =
            JsonArraySchema.builder().items(new JsonIntegerSchema()).build();
    private static final JsonObjectSchema CORRECTNESS = JsonObjectSchema.builder()
            .addStringProperty("reason")
            .addBooleanProperty("correct")
            .required("reason", "correct")
            .build();
    private static final JsonObjectSchema PASSAGES = JsonObjectSchema.builder()
            .addStringProperty("reason")
            .addProperty("relevant", NUMBERS)
            .addProperty("useful", NUMBERS)
            .required("reason", "relevant", "useful")
            .build();
    private static final JsonObjectSchema QUESTIONS = JsonObjectSchema.builder()
            .addProperty(
                    "questions",
                    JsonArraySchema.builder().items(new JsonStringSchema()).build())
            .addBooleanProperty("noncommittal")
            .required("questions", "noncommittal")
            .build();
    private static final JsonObjectSchema RUBRIC = JsonObjectSchema.builder()
            .addStringProperty("reason")
            .addIntegerProperty("score")
            .required("reason", "score")
            .build();

    private final Llm llm;
    private final Similarity similarity;

    LlmScores(Llm llm, Similarity similarity) {
        this.llm = llm;
        this.similarity = similarity;
    }

    Score correctness(Example example, String answer, Budget budget) {
        JsonNode reply = ask(
                "eval-correctness",
                values(example, answer, List.of()),
                CORRECTNESS,
                json -> json.path("correct").isBoolean(),
                budget);
        return Score.of(reply.get("correct").booleanValue(), reason(reply));
    }

    /** Retrieval relevance and, where there is a reference, context precision, from one call. */
    Map<Metric, Score> passages(Example example, List<Passage> passages, Budget budget) {
        Predicate<JsonNode> numbers = list -> list.isArray()
                && list.valueStream().allMatch(n -> n.isInt() && n.asInt() >= 1 && n.asInt() <= passages.size());
        JsonNode reply = ask(
                "eval-passages",
                values(example, "", passages),
                PASSAGES,
                json -> numbers.test(json.path("relevant")) && numbers.test(json.path("useful")),
                budget);
        Score relevance = Score.of(!reply.get("relevant").isEmpty(), reason(reply));
        Set<Integer> useful =
                reply.get("useful").valueStream().map(JsonNode::asInt).collect(Collectors.toCollection(TreeSet::new));
        double precision = new Ranking(IntStream.rangeClosed(1, passages.size())
                        .mapToObj(useful::contains)
                        .toList())
                .averagePrecision();
        return example.reference() == null
                ? Map.of(Metric.RETRIEVAL_RELEVANCE, relevance)
                : Map.of(
                        Metric.RETRIEVAL_RELEVANCE,
                        relevance,
                        Metric.CONTEXT_PRECISION,
                        new Score(precision, "of " + passages.size() + " passages, the useful ones are " + useful));
    }

    /** RAGAS's answer relevancy: the mean cosine of the question with questions written from the answer alone. */
    Score relevancy(String question, String answer, Budget budget) {
        JsonNode reply = ask(
                "eval-questions",
                Map.of("answer", Prompts.data(answer)),
                QUESTIONS,
                json -> json.path("noncommittal").isBoolean()
                        && json.path("questions").isArray()
                        && !json.get("questions").isEmpty()
                        && json.get("questions").valueStream().noneMatch(each -> Words.isBlank(each.asText())),
                budget);
        if (reply.get("noncommittal").booleanValue()) {
            return Score.of(false, "the answer is noncommittal");
        }
        List<String> questions =
                reply.get("questions").valueStream().map(JsonNode::asText).toList();
        double mean = similarity.of(question, questions, Priority.JUDGE).stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElseThrow();
        return new Score(Math.max(0, Math.min(1, mean)), "it reads as an answer to: " + String.join(" ", questions));
    }

    Score rubric(String rubric, Example example, Attempt attempt, Budget budget) {
        Map<String, String> values =
                new HashMap<>(values(example, attempt.answer(), requireNonNullElse(attempt.passages(), List.of())));
        values.put("rubric", rubric);
        JsonNode reply = ask(
                "eval-rubric",
                values,
                RUBRIC,
                json -> json.path("score").asText().matches("[1-5]"),
                budget);
        return new Score((reply.get("score").asInt() - 1) / 4.0, reason(reply));
    }

    private static Map<String, String> values(Example example, String answer, List<Passage> passages) {
        return Map.of(
                "question",
                Prompts.data(requireNonNullElse(example.question(), "")),
                "reference",
                Prompts.data(requireNonNullElse(example.reference(), "")),
                "answer",
                Prompts.data(answer),
                "passages",
                Prompts.passages(passages));
    }

    private static String reason(JsonNode reply) {
        return Markup.oneLine(reply.path("reason").asText("the judge gave no reason"));
    }

    /** An unusable reply is asked for once more, and then is an error. */
    JsonNode ask(
            String prompt,
            Map<String, String> values,
            JsonObjectSchema shape,
            Predicate<JsonNode> usable,
            Budget budget) {
        JsonSchema schema = JsonSchema.builder().name(prompt).rootElement(shape).build();
        JsonNode reply = Retries.of(2, Duration.ZERO)
                .repeat(
                        usable.negate(),
                        () -> RateLimitRetry.with(() -> llm.ask(Role.JUDGE, prompt, values, schema, budget))
                                .json());
        if (usable.test(reply)) {
            return reply;
        }
        throw new Problem(
                Problem.Kind.LLM_REFUSED,
                "The judge was asked twice, but its reply was not the JSON that " + prompt + ".txt asks for.");
    }
}
