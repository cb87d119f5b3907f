package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;

/** Calls a running server as a user's program would. */
public record Api(String url) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static Api of(ConfigurableApplicationContext server) {
        return new Api("http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port"));
    }

    public static JsonNode json(HttpResponse<String> response) {
        return Fields.tree(response.body());
    }

    public static List<String> steps(JsonNode answer) {
        return answer.get("trace")
                .valueStream()
                .map(step -> step.get("step").asText())
                .toList();
    }

    public JsonNode ask(String question) {
        return ask(Map.of("question", question));
    }

    public JsonNode ask(Map<String, ?> request) {
        return ok(post("/api/v1/ask", Json.write(request)));
    }

    public JsonNode ok(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return json(response);
    }

    public HttpResponse<String> post(String path, String json) {
        return send("POST", path, json.getBytes(UTF_8), "Content-Type", "application/json");
    }

    public HttpResponse<String> get(String path) {
        return send("GET", path, new byte[0]);
    }

    /** Waits for the judge. */
    public JsonNode audit(JsonNode answer) {
        return await().atMost(Duration.ofMinutes(2))
                .until(() -> json(get("/api/v1/answers/" + answer.get("id").asText())), found -> found.has("audit"))
                .get("audit");
    }

    public HttpResponse<String> send(String method, String path, byte[] body, String... headers) {
        java.net.http.HttpRequest.Builder request = java.net.http.HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofMinutes(3))
                .method(method, java.net.http.HttpRequest.BodyPublishers.ofByteArray(body));
        try {
            return CLIENT.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
