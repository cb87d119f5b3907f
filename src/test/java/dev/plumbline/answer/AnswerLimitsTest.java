package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.AnsweringApp;
import dev.plumbline.base.Routes;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.text.Notices;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** What the settings, and the asker's language, do to an answer. */
class AnswerLimitsTest {
    private static Answer ask(String question, Path corpus, String settings) {
        Map<String, String> all = new HashMap<>(Map.of("plumbline.models.enabled", "false"));
        settings.lines().map(line -> line.split("=", 2)).forEach(pair -> all.put("plumbline." + pair[0], pair[1]));
        try (ConfigurableApplicationContext context = AnsweringApp.start(all, corpus.toString(), Samples.folder())) {
            return context.getBean(Routes.class).call("direct:ask", AskRequest.of(question, "id"), Answer.class);
        }
    }

    @Test
    void anAnswerBelowTheLeastConfidenceIsOnlyOfferedAsTheClosestPassage() {
        Answer answer = ask("When are laptops replaced?", Samples.corpus(), "answer.min-confidence=0.999");

        assertThat(answer.status()).isEqualTo(Status.NOT_FOUND);
        assertThat(answer.confidence()).isNull();

        assertThat(answer.nearest().get(0).text()).isEqualTo(Samples.LAPTOP);
    }

    @Test
    void aListThatIsCutSaysSo() {
        Path corpus = Samples.folder();
        Samples.write(
                corpus.resolve("kiln.md"),
                "# Firing the kiln\n\nTo fire the kiln:\n\n"
                        + IntStream.rangeClosed(1, 12)
                                .mapToObj(n -> n + ". Turn the dial of the kiln to mark " + n + " and wait.")
                                .collect(joining("\n")));

        Answer answer = ask("What are the steps to fire the kiln?", corpus, "answer.max-words=50");

        assertThat(answer.answer())
                .contains("1. Turn")
                .doesNotContain("12. Turn")
                .endsWith(Notices.CUT);
        assertThat(answer.unanswered()).containsExactly("The rest of Firing the kiln");
    }

    @Test
    void anLlmCanBeGivenEachRoleByName() {
        try (ScriptedLlm llm = new ScriptedLlm()) {
            llm.says("topic", "{\"onTopic\": true}");
            llm.says("grader", "{\"relevant\": [], \"query\": \"\"}", "{\"relevant\": [1], \"query\": \"\"}");
            llm.says("rewriter", "Queries:\n- \"When are laptops replaced?\"");
            llm.says("writer", Samples.LAPTOP);
            llm.on("checker", ScriptedLlm::agreeing);

            Answer answer = ask("When do I get a new computer?", Samples.corpus(), """
      answer.domain=office rules
      llm.provider=openai
      llm.base-url=%s
      llm.model=writer
      llm.roles.topic.model=topic
      llm.roles.grader.model=grader
      llm.roles.rewriter.model=rewriter
      llm.roles.checker.model=checker
      """.formatted(llm.url()));

            assertThat(answer.trace())
                    .map(Answer.TraceStep::step)
                    .containsExactly(
                            "admit",
                            "plan",
                            "topic",
                            "retrieve",
                            "grade",
                            "rewrite",
                            "retrieve",
                            "grade",
                            "generate",
                            "check",
                            "judge",
                            "gate");
            assertThat(answer.check().judge()).isEqualTo("openai:checker");
            assertThat(llm.calls("writer"))
                    .singleElement()
                    .satisfies(call ->
                            assertThat(call.prompt()).contains(Samples.LAPTOP).doesNotContain("Hotels"));
        }
    }

    @Test
    void withTheCheckersRoleKeptLocalNoLlmIsAskedBeforeTheReply() {
        try (ScriptedLlm llm = new ScriptedLlm()) {
            llm.says("writer", Samples.LAPTOP + " Laptops are replaced every 9 years.");
            Answer answer = ask(
                    "When are laptops replaced?",
                    Samples.corpus(),
                    "llm.provider=openai\nllm.model=writer\nllm.roles.checker.provider=none\nanswer.max-repairs=0\nllm.base-url="
                            + llm.url());

            assertThat(answer.answer()).isEqualTo(Samples.LAPTOP + " [1]\n\n" + Notices.LEFT_OUT);
            assertThat(answer.usage().llmCalls()).isEqualTo(1);
        }
    }
}
