package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.AnsweringApp;
import dev.plumbline.base.Json;
import dev.plumbline.base.Routes;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.text.Notices;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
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
        assertThat(Json.write(answer.trace())).contains("\"doubt\"");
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
    void anAnswerInTheAskersLanguageIsCheckedByTheLlm() {
        try (ScriptedLlm llm = new ScriptedLlm()) {
            String spanish = "Los portátiles se cambian cada 3 años.";
            llm.says("rewriter", "When are laptops replaced?");
            llm.says("writer", spanish + " [1]");
            llm.says(
                    "checker",
                    Json.write(Map.of(
                            "answersQuestion",
                            "yes",
                            "verdicts",
                            List.of(Map.of(
                                    "claim",
                                    1,
                                    "verdict",
                                    "supported",
                                    "reason",
                                    "stated",
                                    "quotes",
                                    List.of(Samples.LAPTOP))))));

            Answer answer =
                    ask("¿Cuándo se cambian los portátiles de la empresa?", Samples.corpus(), """
                    llm.provider=openai
                    llm.base-url=%s
                    llm.api-key=test
                    llm.model=writer
                    llm.roles.grader.provider=none
                    llm.roles.rewriter.model=rewriter
                    llm.roles.checker.model=checker
                    """.formatted(llm.url()));

            assertThat(answer.answer()).startsWith(spanish);
            assertThat(llm.calls("checker"))
                    .singleElement()
                    .satisfies(call -> assertThat(call.prompt()).contains(spanish, Samples.LAPTOP));
        }
    }
}
