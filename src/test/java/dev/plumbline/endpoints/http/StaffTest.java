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
    private static final String WATCHER = "watcher-0123456789abcdef";
    private static Company company;

    @BeforeAll
    static void start() {
        company = new Company("http.keys.watcher.roles=observe\nhttp.keys.watcher.secret=" + WATCHER + "\n"
                + "llm.provider=openai\nllm.model=writer\nllm.retries=0\nanswer.reuse=0\nllm.roles.judge.model=judge\nllm.base-url="
                + LLM.url());
        company.put("bonus.md?groups=office", BONUS);
        company.put("loom.md", "The loom is upstairs.");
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

    @ParameterizedTest
    @CsvSource({
        "/mcp, 403",
        "/webjars/../mcp, 400",
        "/webjars/%2e%2E/mcp, 400",
        "/webjars/..;a=b/mcp, 400",
        "/.well-known/oauth-protected-resource/../../mcp, 400"
    })
    void noSpellingOfAPathGetsRoundItsRole(String path, int status) {
        assertThat(company.mcp(Company.ADMIN, "search", Map.of("query", "loom")).body())
                .contains("upstairs");

        HttpResponse<String> reply = company.api.send(
                "POST",
                path,
                """
                {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "loom"}}}
                """.getBytes(UTF_8),
                "X-Api-Key",
                WATCHER,
                "Content-Type",
                "application/json",
                "Accept",
                "application/json, text/event-stream");

        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
    }
}
