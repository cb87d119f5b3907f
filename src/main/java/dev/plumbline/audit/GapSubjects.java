package dev.plumbline.audit;

import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Has an LLM name the subjects of unanswered questions. Embeddings take life insurance for dental insurance. */
@Component
class GapSubjects {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int LONGEST = 200;

    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("subjects")
            .rootElement(JsonObjectSchema.builder()
                    .addProperty(
                            "subjects",
                            JsonArraySchema.builder()
                                    .items(new JsonStringSchema())
                                    .build())
                    .required("subjects")
                    .build())
            .build();

    private final FailureLog failures = new FailureLog(GapSubjects.class, "Gaps are grouped by their embeddings alone");
    private final Llm llm;

    GapSubjects(Llm llm) {
        this.llm = llm;
    }

    boolean isAvailable() {
        return llm.has(Role.JUDGE);
    }

    /** One subject for each question, which is a known one word for word if that fits. Empty if the LLM gave no such list. */
    Optional<List<String>> of(List<Question> questions, List<String> known) {
        try {
            List<String> subjects = llm.ask(
                            Role.JUDGE,
                            "gaps",
                            Map.of(
                                    "known",
                                    Prompts.data(Json.write(known)),
                                    "questions",
                                    Prompts.numbered(
                                            "question",
                                            questions.stream()
                                                    .map(Question::withHistory)
                                                    .toList())),
                            SCHEMA,
                            Budget.inBackground(TIMEOUT))
                    .json()
                    .path("subjects")
                    .valueStream()
                    .map(subject -> shortened(subject.asText()))
                    .toList();
            failures.clear();
            return Optional.of(subjects)
                    .filter(all ->
                            all.size() == questions.size() && all.stream().noneMatch(String::isEmpty));
        } catch (Problem failure) {
            failures.report(failure.detail());
            return Optional.empty();
        }
    }

    static String shortened(String subject) {
        return StringUtils.abbreviate(Markup.oneLine(subject.replace('\0', ' ')).strip(), LONGEST);
    }
}
