package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.ScriptedLlm;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people who are no administrators are told, and can pass on to each other. */
class StaffTest {
    private static final ScriptedLlm LLM = new ScriptedLlm();
    private static final String BONUS = "The yearly bonus is 900 euros.";
    private static Company company;

    @BeforeAll
    static void start() {
        company = new Company(
                "llm.provider=openai\nllm.model=writer\nllm.retries=0\nanswer.reuse=0\nllm.roles.judge.model=judge\nllm.base-url="
                        + LLM.url());
        company.put("bonus.md?groups=office", BONUS);
        LLM.on("judge", ScriptedLlm::literal);
    }

    @AfterAll
    static void stop() {
        company.close();
        LLM.close();
    }

    @Test
    void staffAreToldWhatToDoAndAdministratorsTheCause() {
        LLM.responds("writer", ScriptedLlm.error(404, "model_not_found", "The model does not exist"));
        String question = "How large is the yearly bonus?";
        Function<String, List<String>> replies = token -> List.of(
                company.as(token, "POST", "/api/v1/ask", Map.of("question", question))
                        .body(),
                company.api
                        .send(
                                "POST",
                                "/api/v1/ask",
                                question.getBytes(UTF_8),
                                "Authorization",
                                "Bearer " + token,
                                "Accept",
                                "text/event-stream")
                        .body(),
                company.as(
                                token,
                                "POST",
                                "/v1/chat/completions",
                                Map.of("messages", List.of(Map.of("role", "user", "content", question))))
                        .body(),
                company.mcp(token, "ask", Map.of("question", question)).body());

        assertThat(replies.apply(company.token("a-clerk", "office")))
                .allSatisfy(reply ->
                        assertThat(reply).contains("administrator").doesNotContain("127.0.0.1", "plumbline.llm"));
        assertThat(replies.apply(Company.ADMIN))
                .allSatisfy(reply -> assertThat(reply).contains("plumbline.llm"));
    }

    @Test
    void aSharedAnswerIsReadWithinItsReadersScopeUntilItIsDeleted() {
        LLM.says("writer", BONUS);
        String asker = company.token("an-asker", "office");
        String colleague = company.token("a-colleague", "office");
        String answer = "/api/v1/answers/"
                + company.ask(asker, Map.of("question", "What is the bonus?"))
                        .get("id")
                        .asText();
        assertThat(company.as(colleague, "POST", answer + "/share", "").statusCode())
                .isEqualTo(404);
        String link = "/api/v1/shared/"
                + company.api
                        .ok(company.as(asker, "POST", answer + "/share", ""))
                        .get("token")
                        .asText();

        assertThat(company.get(colleague, link).get("answer").asText()).contains(BONUS);
        assertThat(company.get(company.token("a-seller", "sales"), link).toString())
                .doesNotContain("900 euros", "bonus.md");
        assertThat(company.api.get(link).statusCode()).isEqualTo(401);
        company.as(asker, "DELETE", answer, "");
        assertThat(company.as(colleague, "GET", link, "").statusCode()).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({"an-asker, 499", "a-colleague, 200"})
    void onlyItsAskerStopsAQuestion(String stopper, int status) {
        String id = "stopped-by-" + stopper;
        assertThat(company.as(company.token(stopper, "office"), "POST", "/api/v1/answers/" + id + "/stop", "")
                        .statusCode())
                .isEqualTo(202);
        LLM.on("writer", call -> {
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(3));
            return ScriptedLlm.text(BONUS);
        });

        HttpResponse<String> reply = company.as(
                company.token("an-asker", "office"),
                "POST",
                "/api/v1/ask",
                Map.of("id", id, "question", "Is there a bonus?"));

        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
    }
}
