package dev.plumbline.answer.llm;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Has an LLM grade all hits in one call, and propose the next query if none passes. */
public final class LlmGrader implements Grader {
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("grades")
            .rootElement(JsonObjectSchema.builder()
                    .addProperty(
                            "relevant",
                            JsonArraySchema.builder()
                                    .items(new JsonIntegerSchema())
                                    .build())
                    .addStringProperty("query")
                    .required("relevant", "query")
                    .build())
            .build();

    private final Llm llm;
    private final Grader local;

    /** The local grader takes over when a reply cannot be understood. */
    public LlmGrader(Llm llm, Grader local) {
        this.llm = llm;
        this.local = local;
    }

    @Override
    public Grades grade(Inquiry inquiry, Budget budget) {
        List<Passage> passages =
                inquiry.search().hits().stream().map(Hit::passage).toList();
        JsonNode reply = llm.ask(
                        Role.GRADER,
                        "grade",
                        Map.of("passages", Prompts.passages(passages), "question", inquiry.prompted()),
                        SCHEMA,
                        budget)
                .json();
        if (!reply.path("relevant").isArray()) {
            return local.grade(inquiry, budget)
                    .noting("the LLM's reply was unusable, so the passages were graded locally");
        }
        Set<Integer> relevant =
                reply.get("relevant").valueStream().map(JsonNode::asInt).collect(toSet());
        List<Double> marks = IntStream.rangeClosed(1, passages.size())
                .mapToObj(n -> relevant.contains(n) ? 1.0 : -1.0)
                .toList();
        return new Grades(llm.name(Role.GRADER), marks, reply.path("query").asText(""));
    }
}
