package dev.plumbline.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import picocli.CommandLine;

/** Talks to a running server. */
final class ServerClient {
    @CommandLine.Option(
            names = {"--server", "--url"},
            paramLabel = "URL",
            description = "The server's address (default: this machine, at --port).")
    @Nullable
    String server;

    @CommandLine.Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The server's port on this machine (default: 8080).")
    int port = 8080;

    @CommandLine.Option(
            names = {"--key", "--api-key"},
            paramLabel = "KEY",
            description = "The API key, if the server wants one (default: PLUMBLINE_API_KEY).")
    @Nullable
    String key;

    /** A reply. The body is a missing node when it is empty or not JSON. */
    record Response(int status, JsonNode body) {
        String detail() {
            return body.path("detail").asText("The server answered HTTP " + status + ".");
        }
    }

    // Made when first used: every command has one of these, and making it takes longer than printing help.
    private final Supplier<HttpClient> http = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build());

    Response send(String method, String path, HttpRequest.BodyPublisher body) {
        return parsed(exchange(method, path, body));
    }

    @Nullable
    String secret() {
        return key != null ? key : System.getenv("PLUMBLINE_API_KEY");
    }

    /** The server's health; empty when none answers. */
    Optional<JsonNode> health() {
        try {
            return Optional.of(send("GET", "/actuator/health"))
                    .flatMap(full -> full.status() == 401 || full.status() == 403
                            ? Optional.of(send("GET", "/actuator/health/readiness"))
                            : Optional.of(full))
                    .map(Response::body)
                    .filter(body -> body.path("status").isTextual());
        } catch (Problem absent) {
            return Optional.empty();
        }
    }

    /** The body of a reply that must be a success. */
    String text(String path) {
        HttpResponse<String> response = exchange("GET", path, HttpRequest.BodyPublishers.noBody());
        if (response.statusCode() != 200) {
            throw Problem.invalid(parsed(response).detail());
        }
        return response.body();
    }

    private static Response parsed(HttpResponse<String> response) {
        return new Response(
                response.statusCode(),
                response.body().startsWith("{") ? Fields.tree(response.body()) : Json.MAPPER.missingNode());
    }

    private HttpResponse<String> exchange(String method, String path, HttpRequest.BodyPublisher body) {
        String base = server == null ? "http://127.0.0.1:" + port : server.replaceAll("/+$", "");
        String secret = secret();
        if (secret != null && !secret.matches("\\p{Graph}*")) {
            throw Problem.invalid("The API key holds a space or a special character. Copy it again.");
        }
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
            return http.get()
                    .send(
                            (secret == null ? request : request.header("Authorization", "Bearer " + secret))
                                    .method(method, body)
                                    .timeout(Duration.ofMinutes(5))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
        } catch (IOException | IllegalArgumentException e) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "No server answers at " + base + ". Start one with \"plumbline serve\", or name it with --server.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        }
    }

    Response send(String method, String path) {
        return send(method, path, HttpRequest.BodyPublishers.noBody());
    }
}
