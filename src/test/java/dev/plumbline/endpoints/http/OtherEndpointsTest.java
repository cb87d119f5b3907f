package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.text.Notices;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherEndpointsTest extends ServiceTest {
    private static final byte[] QUESTION = "When are laptops replaced?".getBytes(UTF_8);

    @Test
    void stepsArriveWhileTheWriterIsStillAtWorkAndHoldNoneOfItsText() throws Exception {
        CompletableFuture<Void> graded = new CompletableFuture<Void>().orTimeout(20, TimeUnit.SECONDS);
        LLM.on(
                "writer",
                call -> graded.thenApply(seen -> ScriptedLlm.text(Samples.LAPTOP + " They are gold."))
                        .join());

        HttpResponse<Stream<String>> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(API.url() + "/api/v1/ask"))
                                .header("Accept", "text/event-stream")
                                .POST(HttpRequest.BodyPublishers.ofByteArray(QUESTION))
                                .build(),
                        HttpResponse.BodyHandlers.ofLines());
        String[] parts = response.body()
                .peek(line -> {
                    if (line.contains("\"step\":\"grade\"")) {
                        graded.complete(null);
                    }
                })
                .collect(joining("\n"))
                .split("event: answer\ndata: ", -1);

        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        assertThat(parts[0]).contains("event: step", "\"step\":\"check\"").doesNotContain("gold");
        assertThat(Fields.tree(parts[1]).get("answer").asText())
                .isEqualTo(Samples.LAPTOP + " [1]\n\n" + Notices.LEFT_OUT);
    }

    @Test
    void aFailureIsAProblemBeforeTheStreamBeginsAndAnEventAfter() {
        assertThat(API.send("POST", "/api/v1/ask", new byte[0], "Accept", "text/event-stream")
                        .statusCode())
                .isEqualTo(400);
        assertThat(API.send("POST", "/api/v1/ask", QUESTION, "Accept", "text/event-stream")
                        .body())
                .contains("event: error", "was not found");
    }

    @Test
    void aChatIsAnsweredWithItsHistoryAndAudited() {
        LLM.says("writer", Samples.LAPTOP);
        String stream = API.post("/v1/chat/completions", """
                {"model": "any", "seed": 1, "stream": true, "stream_options": {"include_usage": true}, "messages": [{"role": "system", "content": "Be nice."},
                 {"role": "user", "content": "Do we get laptops?"}, {"role": "assistant", "content": "Yes."},
                 {"role": "user", "content": [{"type": "text", "text": "When are they replaced?"}]}]}""").body();

        List<JsonNode> chunks = stream.lines()
                .filter(line -> line.startsWith("data: {"))
                .map(line -> Fields.tree(line.substring(6)))
                .toList();
        assertThat(chunks.get(0).at("/choices/0/delta/content").asText())
                .contains(Samples.LAPTOP, "[1] laptop.txt", "PASS");
        assertThat(chunks.get(2).at("/usage/total_tokens").asInt()).isEqualTo(110);
        assertThat(stream).endsWith("data: [DONE]\n\n");
        assertThat(LLM.calls("writer").get(0).prompt()).contains("Do we get laptops?");
        assertThat(API.audit(chunks.get(0)).at("/queries/0").asText()).isEqualTo("When are they replaced?");
    }

    @Test
    void aChatProgramsOwnChoresRunNoPipeline() {
        JsonNode reply = API.ok(API.post(
                "/v1/chat/completions",
                Json.write(Map.of(
                        "messages",
                        List.of(Map.of(
                                "role",
                                "user",
                                "content",
                                "### Task:\nMake a title." + " x".repeat(2000) + "\nUSER: Laptops?"))))));

        assertThat(Fields.tree(reply.at("/choices/0/message/content").asText())
                        .get("title")
                        .asText())
                .isEqualTo("Laptops?");
        assertThat(API.get("/api/v1/answers/" + reply.get("id").asText()).statusCode())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /api/v1/ask",
        "PUT, /api/v1/documents/a.txt",
        "DELETE, /api/v1/documents/a.txt",
        "POST, /v1/chat/completions"
    })
    void anotherSiteCannotUseAVisitorsBrowser(String method, String path) {
        assertThat(API.send(method, path, QUESTION, "Sec-Fetch-Site", "cross-site")
                        .statusCode())
                .isEqualTo(403);
        assertThat(API.send(method, path, QUESTION, "Origin", "http://127.0.0.1:1")
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void aDocumentIsServedAsTextAndNothingElseInTheFolderIs() throws IOException {
        API.send("PUT", "/api/v1/documents/page.html", "<p>Owls hunt.<script>1</script>".getBytes(UTF_8));
        Samples.write(CORPUS.resolve(".secret"), "hidden");

        assertThat(API.get("/api/v1/files/page.html")
                        .headers()
                        .firstValue("Content-Type")
                        .orElseThrow())
                .startsWith("text/plain");
        assertThat(API.get("/api/v1/files/people/leave.md").body()).isEqualTo(Samples.LEAVE);
        assertThat(API.get("/api/v1/files/.secret").statusCode()).isEqualTo(404);
        Files.delete(CORPUS.resolve(".secret"));
        API.send("DELETE", "/api/v1/documents/page.html", new byte[0]);
    }

    private static HttpResponse<String> chat(String message) {
        return API.post(
                "/v1/chat/completions",
                Json.write(Map.of("messages", List.of(Map.of("role", "user", "content", message)))));
    }

    @Test
    void aQuestionAfterOpenWebUisAttachmentIsAnswered() {
        LLM.says("writer", Samples.LAPTOP);
        JsonNode reply = API.ok(chat("### Task:\nRespond to the user query.\n<context>\n<source id=\"1\">"
                + "Notes. ".repeat(500) + "</source>\n</context>\nWhen are laptops replaced?"));

        assertThat(reply.at("/plumbline/question").asText()).isEqualTo("When are laptops replaced?");
        assertThat(reply.at("/plumbline/status").asText()).isEqualTo("answered");
    }

    @Test
    void libreChatGetsAPlainTitle() {
        JsonNode reply = API.ok(
                chat(
                        "Provide a concise, 5-word-or-less title for the conversation, using title case conventions. Only return the title itself.\n\nConversation:\nUser: Laptops?\nAI: Every 3 years."));

        assertThat(reply.at("/choices/0/message/content").asText()).isEqualTo("Laptops?");
        assertThat(reply.has("plumbline")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"401, false", "503,"})
    void openAisClientsAreToldNotToRetryALastingFault(int status, String retry) {
        LLM.responds("writer", ScriptedLlm.error(status, "no", "No"));

        assertThat(chat("When are laptops replaced?")
                        .headers()
                        .firstValue("x-should-retry")
                        .orElse(null))
                .isEqualTo(retry);
    }
}
