package dev.plumbline.answer.llm;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Query;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has an LLM grade all hits in one call, and propose the next query if none passes.
 *
 * @param local takes over when a reply cannot be understood
 */
public record LlmGrader(Llm llm, Grader local) implements Grader {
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

    @Override
    public Grades grade(Question question, List<Hit> hits, Budget budget) {
        List<Passage> passages = hits.stream().map(Hit::window).distinct().toList();
        JsonNode reply = llm.ask(
                        Role.GRADER,
                        "grade",
                        Map.of(
                                "passages",
                                Prompts.passages(passages),
                                "question",
                                Prompts.data(question.withHistory())),
                        SCHEMA,
                        budget)
                .json();
        if (!reply.path("relevant").isArray()) {
            Grades grades = local.grade(question, hits, budget);
            return new Grades(
                    grades.by(),
                    grades.passed(),
                    List.of(),
                    "the LLM's reply was unusable, so the passages were graded locally");
        }
        Set<Integer> relevant =
                reply.get("relevant").valueStream().map(JsonNode::asInt).collect(toSet());
        return new Grades(
                llm.name(Role.GRADER),
                hits.stream()
                        .filter(hit -> relevant.contains(passages.indexOf(hit.window()) + 1))
                        .toList(),
                Query.proposed(Stream.of(reply.path("query").asText(""))),
                null);
    }
}
