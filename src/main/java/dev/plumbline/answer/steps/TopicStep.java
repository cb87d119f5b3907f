package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Asks an LLM whether the question belongs to the domain that the operator described. */
@Component("topic")
public class TopicStep extends Step {
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("topic")
            .rootElement(JsonObjectSchema.builder()
                    .addBooleanProperty("onTopic")
                    .required("onTopic")
                    .build())
            .build();

    private final Llm llm;
    private final String domain;

    TopicStep(Llm llm, AnswerSettings settings) {
        super("topic");
        this.llm = llm;
        this.domain = requireNonNullElse(settings.domain(), "");
        if (!domain.isBlank() && !llm.has(Role.TOPIC)) {
            throw Problem.setup(
                    "plumbline.answer.domain needs an LLM for the topic check. Start with --llm, or remove the setting.");
        }
    }

    public boolean hasDomain() {
        return !domain.isBlank();
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        JsonNode verdict = llm.ask(
                        Role.TOPIC,
                        "topic",
                        Map.of(
                                "domain",
                                domain,
                                "question",
                                Prompts.data(inquiry.question().withHistory())),
                        SCHEMA,
                        budget)
                .json()
                .path("onTopic");
        boolean onTopic = verdict.asBoolean(true);
        return new Result(
                onTopic ? inquiry : inquiry.unanswered(Status.OFF_TOPIC, List.of()),
                new StepDetail.TopicChecked(
                        onTopic,
                        llm.name(Role.TOPIC),
                        verdict.isMissingNode() ? "the reply was unusable, so the search decides" : null));
    }
}
