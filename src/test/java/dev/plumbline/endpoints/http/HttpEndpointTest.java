package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpEndpointTest extends ServiceTest {
    private static final String QUESTION = "When are laptops replaced?";

    private static void assertProblem(HttpResponse<String> response, int status, String... words) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
        assertThat(Api.json(response).get("status").asInt()).isEqualTo(status);
        assertThat(Api.json(response).get("detail").asText())
                .contains(words)
                .doesNotContain("Exception", "test-key-123");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            ask    | ''                                       | empty
            ask    | {"question": " \\u200b "}                | empty
            ask    | {"question": "a                          | Not valid JSON
            ask    | {"question": "a"} x                      | Not valid JSON
            ask    | ["a"]                                    | JSON object
            ask    | {}                                       | "question" is missing
            ask    | {"query": "a"}                           | Unknown field "query"
            ask    | {"question": 7}                          | must be a string
            ask    | {"question": "a\\ud800"}                 | surrogate
            ask    | {"question": "a", "id": "no spaces"}     | URL-safe
            ask    | {"question": "a", "mode": "fast"}        | "gate" or "observe"
            ask    | {"question": "a", "maxRewrites": -1}     | 0 or more
            ask    | {"question": "a", "tags": "hr"}          | list of strings
            search | {"query": "a", "limit": 0}               | from 1 to 100
            check  | {"answer": "a"}                          | "contexts" is missing
            check  | {"contexts": []}                         | "answer" is missing
            """)
    void badInputGetsAMessageThatNamesTheCause(String route, String body, String message) {
        assertProblem(API.post("/api/v1/" + route, body), 400, message);
    }

    @Test
    void oversizedAndUndecodableBodiesAreRefused() {
        assertProblem(API.post("/api/v1/ask", Json.write(Map.of("question", "x".repeat(2001)))), 413, "2000");
        assertProblem(API.post("/api/v1/ask", "x".repeat(100_000)), 413, "64 KB");
        assertProblem(API.send("POST", "/api/v1/ask", new byte[] {'a', (byte) 0xff}), 400, "UTF-8");
    }

    @Test
    void unknownPathsMethodsAndIdsAreProblemsToo() {
        assertProblem(API.get("/api/v1/nothing"), 404, "/api/v1/ask");
        assertProblem(API.get("/api/v1/ask"), 405, "GET");
        assertProblem(API.get("/api/v1/answers/never-asked"), 404, "No answer");
    }

    @Test
    void takesPlainTextAndJsonUnderCurlsDefaultContentType() {
        LLM.says("writer", Samples.LAPTOP);
        String question = "When are laptops replaced & is 100% = a+b in Zürich?";
        for (String body : List.of(question, Json.write(Map.of("question", question)))) {
            JsonNode answer = API.ok(API.send(
                    "POST", "/api/v1/ask", body.getBytes(UTF_8), "Content-Type", "application/x-www-form-urlencoded"));
            assertThat(answer.get("question").asText()).isEqualTo(question);
        }
    }

    @Test
    void aCallersHeadersAreNeitherEchoedNorObeyed() throws Exception {
        LLM.says("writer", Samples.LAPTOP);
        HttpResponse<String> response = API.send(
                "POST",
                "/api/v1/ask?token=s3cret&kafka.OVERRIDE_TOPIC=stolen",
                QUESTION.getBytes(UTF_8),
                "authorization",
                "Bearer s3cret",
                "Cookie",
                "a=s3cret",
                "X-Api-Key",
                "s3cret",
                "kafka.OVERRIDE_TOPIC",
                "stolen");

        assertThat(response.headers().map().toString()).doesNotContain("s3cret", "stolen");
        assertThat(Topics.headers(
                        TOPICS.awaitOne("audit", API.ok(response).get("id").asText())))
                .isEmpty();
        assertThat(TOPICS.names()).doesNotContain("stolen");
    }

    @Test
    void aKnownIdGetsItsRecordedAnswerOrAConflict() {
        LLM.says("writer", Samples.LAPTOP);
        JsonNode first = API.ask(Map.of("question", QUESTION, "id", "once"));

        assertThat(API.ask(Map.of("question", QUESTION, "id", "once"))).isEqualTo(first);
        assertThat(LLM.calls("writer")).hasSize(1);
        assertProblem(API.post("/api/v1/ask", "{\"question\": \"Other?\", \"id\": \"once\"}"), 409, "once", "new id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | invalid_api_key     | 502 | 1 | OPENAI_API_KEY
            404 | model_not_found     | 502 | 1 | plumbline.llm.model
            429 | insufficient_quota  | 502 | 1 | no quota
            429 | rate_limit_exceeded | 503 | 2 | rate-limited
            413 | rate_limit_exceeded | 502 | 1 | too large
            500 | server_error        | 502 | 2 | is failing
            """)
    void anLlmFailureIsAnErrorAndNeverNotFound(int theirs, String code, int ours, int tries, String message) {
        LLM.responds("writer", ScriptedLlm.error(theirs, code, "Refused test-key-123"));
        assertProblem(API.post("/api/v1/ask", Json.write(Map.of("question", QUESTION))), ours, message);
        assertThat(LLM.calls("writer")).hasSize(tries);
    }

    @Test
    void anEmptyOrSenselessReplyIsAnErrorToo() {
        LLM.says("writer", "");
        assertProblem(API.post("/api/v1/ask", Json.write(Map.of("question", QUESTION))), 502, "empty reply");
        LLM.responds("writer", new ScriptedLlm.Response(200, "<html>Welcome</html>", Map.of()));
        assertProblem(API.post("/api/v1/ask", Json.write(Map.of("question", QUESTION))), 502, "not a chat reply");
    }

    @Test
    void checksAnAnswerFromElsewhere() {
        JsonNode check = API.ok(API.post(
                "/api/v1/check",
                Json.write(Map.of("answer", Samples.LAPTOP, "contexts", List.of(Samples.LEAVE, Samples.LAPTOP)))));
        assertThat(check.get("verdict").asText()).isEqualTo("PASS");
        assertThat(check.at("/claims/0/evidence/0/n").asInt()).isEqualTo(2);
    }

    @Test
    void checksABatchAsCsvOrJsonLines() {
        Map<String, String> batches = Map.of(
                "text/csv", "response;retrieved_contexts\nTea is hot.;Tea is hot.\n;No answer",
                "application/json",
                        "{\"answer\": \"Tea is hot.\", \"contexts\": [\"Tea is hot.\"]}\n{\"contexts\": []}");
        batches.forEach((type, body) -> {
            JsonNode batch = API.ok(API.send("POST", "/api/v1/check", body.getBytes(UTF_8), "Content-Type", type));
            assertThat(batch.at("/results/0/verdict").asText()).isEqualTo("PASS");
            assertThat(batch.at("/results/1/row").asInt()).isEqualTo(2);
            assertThat(batch.at("/results/1/error").asText()).contains("answer");
            assertThat(batch.at("/summary/errors").asInt()).isEqualTo(1);
        });
    }

    @Test
    void healthSaysThatTheModelsAreMissing() {
        JsonNode health = API.ok(API.get("/actuator/health/readiness"));
        assertThat(health.get("status").asText()).isEqualTo("UP");
        assertThat(health.at("/components/models/details/degraded").asBoolean()).isTrue();
    }
}
