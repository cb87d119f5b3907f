package dev.plumbline.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.Topics;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class AccessLogAndBudgetTest {
    private static final ScriptedLlm LLM = new ScriptedLlm();
    private static Company company;

    @BeforeAll
    static void start() {
        company = new Company(
                "llm.provider=openai\nllm.model=writer\nllm.roles.judge.model=judge\nllm.daily-budget=1000 tokens\nanswer.reuse=0\nllm.base-url="
                        + LLM.url());
    }

    @AfterAll
    static void stop() {
        company.close();
        LLM.close();
    }

    private static List<String> log(String query) {
        return company.get(Company.ADMIN, "/api/v1/access-log?" + query)
                .get("entries")
                .valueStream()
                .map(each ->
                        each.get("kind").asText() + " " + each.get("subject").asText())
                .toList();
    }

    @Test
    void theAccessLogSaysWhoDidWhat() {
        String reader = company.token("=reader", "hr", "reviewers");
        String outsider = company.token("outsider");
        company.put("pay.md?groups=hr", "Payday is the 25th.");
        company.put("menu.md", "Soup is served daily.");
        Stream.of(reader, outsider)
                .forEach(token -> Stream.of("pay.md", "menu.md").forEach(path -> company.file(token, path)));
        company.as(reader, "GET", "/api/v1/audit/answers.csv", "");
        company.as(outsider, "GET", "/api/v1/access-log", "");
        company.as(Company.BOT, "POST", "/api/v1/ask", Map.of("question", "Why?", "tags", List.of("y")));
        company.as("no-such-key", "GET", "/api/v1/samples", "");
        company.api.post("/session", Json.write(Map.of("key", Company.ADMIN)));
        company.regroup("pay.md", "board");
        company.as(Company.ADMIN, "DELETE", "/api/v1/documents/pay.md", "");

        await().untilAsserted(() -> {
            assertThat(log("caller=%3Dreader"))
                    .containsExactlyInAnyOrder(
                            "sign-in GET /api/v1/files/pay.md", "read pay.md", "export GET /api/v1/audit/answers.csv");
            assertThat(log("caller=outsider&kind=refusal"))
                    .containsExactlyInAnyOrder("refusal pay.md", "refusal GET /api/v1/access-log");
            assertThat(log("kind=refusal")).contains("refusal POST /api/v1/ask", "refusal GET /api/v1/samples");
            assertThat(log("caller=admin")).contains("sign-in POST /session", "rights pay.md", "deletion pay.md");
        });
        JsonNode newest = company.get(Company.ADMIN, "/api/v1/access-log?limit=2");
        assertThat(log("limit=2&before=" + newest.get("next").asText()))
                .isEqualTo(log("limit=4").subList(2, 4));
        assertThat(company.as(Company.ADMIN, "GET", "/api/v1/access-log.csv", "")
                        .body())
                .contains("'=reader", "board")
                .doesNotContain(Company.ADMIN, "no-such-key");
        assertThat(company.as(Company.ADMIN, "GET", "/api/v1/access-log?kind=login", "")
                        .body())
                .contains("sign-in, refusal");
    }

    @Test
    @Tag("slow")
    void aSpentBudgetStopsTheCallsAndQuestionsOnKafkaWaitForTheNextDay() throws Exception {
        company.put("it.md", Samples.LAPTOP);
        LLM.says("writer", Samples.LAPTOP);
        LLM.on("judge", ScriptedLlm::literal);
        HttpResponse<String> refused = await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> company.as(Company.ADMIN, "POST", "/api/v1/ask", "When are laptops replaced?"),
                        reply -> reply.statusCode() != 200);

        assertThat(refused.body()).contains("503", "plumbline.llm.daily-budget, 1000 tokens", "midnight UTC");
        assertThat(LLM.calls("writer").size() + LLM.calls("judge").size())
                .as("calls of 110 tokens")
                .isBetween(10, 12);
        assertThat(company.as(Company.ADMIN, "GET", "/actuator/prometheus", "").body())
                .containsPattern("plumbline_llm_budget_used 1\\.");
        company.topics.ask("late", "When are laptops replaced?".getBytes(UTF_8));
        await().during(Duration.ofSeconds(12))
                .atMost(Duration.ofMinutes(1))
                .until(() -> company.topics.read("answers", "late").isEmpty());

        company.server
                .getBean(JdbcClient.class)
                .sql("UPDATE llm_spending SET day = '2000-01-01'")
                .update();
        assertThat(Topics.json(company.topics.awaitOne("answers", "late"))
                        .get("status")
                        .asText())
                .isEqualTo("answered");
        assertThat(company.topics.read("dead-letters", "")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"25, needs the price of", "$25, must be an amount"})
    void aBudgetThatCannotBeCountedIsRefused(String budget, String message) {
        assertThatThrownBy(() -> CheckerApp.start(Map.of(
                        "plumbline.llm.provider",
                        "openai",
                        "plumbline.llm.base-url",
                        LLM.url(),
                        "plumbline.llm.model",
                        "writer",
                        "plumbline.llm.daily-budget",
                        budget)))
                .hasStackTraceContaining(message);
    }
}
