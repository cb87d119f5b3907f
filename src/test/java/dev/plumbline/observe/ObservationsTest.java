package dev.plumbline.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.audit.Tally;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObservationsTest extends ServiceTest {
    private static Map<String, Object> said(String bot, String answer, Object... more) {
        Map<String, Object> all =
                new HashMap<>(Json.object("bot", bot, "question", "When are laptops replaced?", "answer", answer));
        all.putAll(Json.object(more));
        return all;
    }

    private static HttpResponse<String> post(Object body) {
        return API.post("/api/v1/observations", body instanceof String text ? text : Json.write(body));
    }

    private static JsonNode audit(String id) {
        return API.audit(Json.MAPPER.valueToTree(Map.of("id", id)));
    }

    private static JsonNode observe(Map<String, Object> observation) {
        HttpResponse<String> reply = post(observation);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(202);
        return audit(Api.json(reply).at("/ids/0").asText());
    }

    private static JsonNode answersOf(String query) {
        return API.ok(API.get("/api/v1/answers?" + query)).get("answers");
    }

    @Test
    void anotherBotsAnswerIsJudgedOnceAndCountedUnderItsNameAndVersion() {
        Map<String, Object> wrong = said(
                "shop",
                "Tea is hot. Tea is blue.",
                "contexts",
                List.of("Tea is hot."),
                "id",
                "shop-1",
                "version",
                "2",
                "traceId",
                "t-1",
                "time",
                Instant.now().minusSeconds(7200).toString());
        JsonNode audit = observe(wrong);
        assertThat(observe(wrong)).isEqualTo(audit);
        observe(said("shop", "Tea is hot.", "contexts", List.of("Tea is hot."), "version", "3"));
        SERVER.getBean(Tally.class).catchUp();

        assertThat(LLM.calls("judge")).hasSize(2);
        assertThat(Stream.of("/bot", "/version", "/traceId", "/scores/faithfulness", "/scores/passed")
                        .map(at -> audit.at(at).asText()))
                .containsExactly("shop", "2", "t-1", "0.5", "false");
        assertThat(audit.at("/prompts/judge").asText()).hasSize(12);
        assertThat(Topics.json(TOPICS.awaitOne("audit", "shop-1"))).isEqualTo(audit);
        assertThat(answersOf("bot=shop&unfaithful=true").findValuesAsText("id")).containsExactly("shop-1");
        assertThat(answersOf("bot=shop&from=" + Instant.now().minusSeconds(3600))
                        .findValuesAsText("version"))
                .containsExactly("3");
        assertThat(answersOf("bot=plumbline&limit=500").findValuesAsText("id")).doesNotContain("shop-1");
        assertThat(API.ok(API.get("/api/v1/audit/summary?bot=shop")).findValues("judged").stream()
                        .mapToDouble(JsonNode::asDouble)
                        .sum())
                .isEqualTo(2);
        assertThat(API.ok(API.get("/api/v1/audit/bots")).get("bots"))
                .filteredOn(each -> each.get("bot").asText().equals("shop"))
                .map(each -> each.get("version").asText() + " " + each.findValue("faithfulness"))
                .containsExactly("2 0.5", "3 1.0");
        assertThat(API.get("/api/v1/audit/queue?bot=shop").body()).contains("shop-1");
        assertThat(API.send("DELETE", "/api/v1/answers/shop-1", new byte[0]).statusCode())
                .isEqualTo(204);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> TOPICS.read("audit", "shop-1").stream().anyMatch(record -> record.value() == null));
    }

    @Test
    void oneWithNoContextsIsCheckedAgainstTheDocuments() {
        JsonNode audit = observe(said("wiki", Samples.LAPTOP));

        assertThat(audit.at("/check/verdict").asText()).isEqualTo("PASS");
        assertThat(audit.get("evidence").findValuesAsText("source")).contains("laptop.txt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        bot      | PLUMBLINE            | this service's own
        bot      | ' '                  | "bot" must be one line
        answer   | ' '                  | "answer" is empty
        time     | yesterday            | a time with its zone
        time     | 2999-01-01T00:00:00Z | between 1970 and tomorrow
        id       | a/b                  | URL-safe
        contexts | one text             | a list of strings
        context  | one text             | Unknown field "context"
        """)
    void aBadOneIsRefusedWithItsCauseAndTheRestOfItsBatchGoOn(String field, String value, String cause) {
        Map<String, Object> bad = said("batch", "Tea is hot.", field, value);
        JsonNode receipt =
                Api.json(post(List.of(bad, said("batch", "Tea is hot.", "contexts", List.of("Tea is hot.")))));

        assertThat(post(bad).statusCode()).isEqualTo(400);
        assertThat(receipt.at("/errors/0/index").asInt(-1)).isZero();
        assertThat(receipt.at("/errors/0/detail").asText()).contains(cause);
        assertThat(API.get("/api/v1/answers/" + receipt.at("/ids/0").asText()).statusCode())
                .isEqualTo(200);
    }

    @Test
    void anIdIsNotTakenFromAnotherAnswerAndABatchHasALimit() {
        observe(said("ids", Samples.LAPTOP, "id", "ids-1"));

        assertThat(post(said("ids", "Never.", "id", "ids-1")).statusCode()).isEqualTo(409);
        assertThat(post(Collections.nCopies(1001, said("ids", "Never."))).statusCode())
                .isEqualTo(413);
    }

    @Test
    void onKafkaOnlyTheBadLinesOfABatchBecomeADeadLetter() throws Exception {
        TOPICS.send(
                "observations",
                "mixed",
                (Json.write(said("topic", Samples.LAPTOP, "id", "from-topic")) + "\n{\"bot\": ").getBytes(UTF_8));

        assertThat(audit("from-topic").at("/caller/via").asText()).isEqualTo("kafka");
        assertThat(TOPICS.awaitOne("dead-letters", "mixed").value())
                .asString(UTF_8)
                .isEqualTo("{\"bot\": ");
    }

    @Test
    void observationsWaitOutAnOutageAndOurOwnAnswersAreAuditedMeanwhile() {
        AtomicBoolean down = new AtomicBoolean(true);
        LLM.on(
                "judge",
                call -> down.get() && call.prompt().contains("Tea")
                        ? ScriptedLlm.error(500, "down", "Down")
                        : ScriptedLlm.literal(call));
        LLM.says("writer", Samples.LAPTOP);
        post(said("waits", "Tea is hot.", "contexts", List.of("Tea is hot."), "id", "waits"));
        await().atMost(Duration.ofMinutes(1)).until(() -> LLM.calls("judge").size() > 2);

        assertThat(API.audit(API.ask("When are laptops replaced?")).get("bot").asText())
                .isEqualTo("plumbline");
        assertThat(API.ok(API.get("/api/v1/answers/waits")).has("audit")).isFalse();
        down.set(false);
        assertThat(audit("waits").at("/check/verdict").asText()).isEqualTo("PASS");
    }

    @Test
    void feedbackIsFilteredCountedAndPublished() {
        observe(said("rated", Samples.LAPTOP, "id", "rated"));
        API.ok(API.post("/api/v1/answers/rated/feedback", "{\"helpful\": false, \"comment\": \"Too short\"}"));

        assertThat(answersOf("bot=rated&feedback=unhelpful")).hasSize(1);
        assertThat(answersOf("bot=rated&feedback=helpful")).isEmpty();
        assertThat(API.ok(API.get("/api/v1/audit/summary?bot=rated"))
                        .get("feedback")
                        .toString())
                .isEqualTo("{\"helpful\":0,\"unhelpful\":1,\"commented\":1}");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> TOPICS.read("audit", "rated").stream()
                        .anyMatch(record -> Topics.json(record)
                                .at("/feedback/comment")
                                .asText()
                                .equals("Too short")));
        assertThat(LLM.calls("judge")).hasSize(1);
    }

    private static Map<String, Object> span(Object... attributes) {
        return Map.of(
                "traceId",
                "5b8efff798038103d269b633813fc60c",
                "spanId",
                "eee19b7ec3c1b174",
                "attributes",
                attributes(attributes));
    }

    private static List<Object> attributes(Object... pairs) {
        return Json.object(pairs).entrySet().stream()
                .<Object>map(each -> Map.of("key", each.getKey(), "value", Map.of("stringValue", each.getValue())))
                .toList();
    }

    private static String message(String role, String text) {
        return Json.write(List.of(Map.of("role", role, "parts", List.of(Map.of("type", "text", "content", text)))));
    }

    private static byte[] export(String service, List<Object> spans) {
        return Json.bytes(Map.of(
                "resourceSpans",
                List.of(Map.of(
                        "resource",
                        Map.of("attributes", attributes("service.name", service)),
                        "scopeSpans",
                        List.of(Map.of("spans", spans))))));
    }

    @Test
    void aLongMessageIsMaskedBeforeItIsCutToAQuestion() {
        String key = "-----BEGIN PRIVATE KEY-----\n" + "MIIEvQIBADANBgkq\n".repeat(200) + "-----END PRIVATE KEY-----";
        Map<String, Object> chat = span(
                "gen_ai.input.messages",
                message("user", key + " Is this key valid?"),
                "gen_ai.output.messages",
                message("assistant", "The key is valid."));

        API.ok(API.send("POST", "/v1/traces", export("keys", List.of(chat)), "Content-Type", "application/json"));

        JsonNode audit = API.audit(answersOf("bot=keys").get(0));
        assertThat(audit.get("question").asText()).isEqualTo("[credential] Is this key valid?");
        assertThat(audit.toString()).doesNotContain("MIIE");
    }

    @Test
    void spansInPackedJsonGiveOneObservationWithTheDocumentsOfTheirTrace() throws Exception {
        Map<String, Object> chat = span(
                "gen_ai.operation.name",
                "chat",
                "gen_ai.input.messages",
                message("user", "Is tea hot?"),
                "gen_ai.output.messages",
                message("assistant", "Tea is hot."));
        List<Object> spans = List.of(
                chat,
                chat,
                span("gen_ai.operation.name", "chat"),
                span("http.route", "/"),
                span("gen_ai.retrieval.documents", "[{\"id\": \"a\", \"content\": \"Tea is hot.\"}]"));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(export("spans", spans));
        }

        JsonNode reply = API.ok(API.send(
                "POST",
                "/v1/traces",
                packed.toByteArray(),
                "Content-Type",
                "application/json",
                "Content-Encoding",
                "gzip"));

        assertThat(reply.at("/partialSuccess/rejectedSpans").asInt()).isOne();
        assertThat(answersOf("bot=spans")).hasSize(1);
        JsonNode audit = API.audit(answersOf("bot=spans").get(0));
        assertThat(audit.get("traceId").asText()).isEqualTo("5b8efff798038103d269b633813fc60c");
        assertThat(audit.get("evidence").findValuesAsText("text")).containsExactly("Tea is hot.");
        assertThat(API.send("POST", "/v1/traces", "no".getBytes(UTF_8), "Content-Encoding", "gzip")
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    @Tag("full")
    void theInstrumentedExampleIsObserved() throws Exception {
        LLM.says("pets", "Dogs are welcome on Fridays. Cats get a desk.");

        Programs.output(
                "",
                Map.of("OPENAI_BASE_URL", LLM.url(), "OPENAI_API_KEY", "any", "OTEL_EXPORTER_OTLP_ENDPOINT", API.url()),
                "python",
                "examples/observed_bot.py",
                "pets",
                "May I bring my dog?");

        JsonNode audit = API.audit(answersOf("bot=office-bot").get(0));
        assertThat(audit.get("question").asText()).isEqualTo("May I bring my dog?");
        assertThat(audit.at("/check/claims").findValuesAsText("support")).containsExactly("supported", "unsupported");
    }
}
