package dev.plumbline.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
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
    private final Supplier<OutsideHttp> http = SingletonSupplier.of(() -> {
        Terminal.silenceLog(); // or the client would print each header, the key's too
        return new OutsideHttp(null, SystemDefaultDnsResolver.INSTANCE);
    });

    Response send(String method, String path, @Nullable HttpEntity body) {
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
        OutsideHttp.Reply response = exchange("GET", path, null);
        if (response.status() != 200) {
            throw Problem.invalid(parsed(response).detail());
        }
        return response.body();
    }

    private static Response parsed(OutsideHttp.Reply response) {
        return new Response(
                response.status(),
                response.body().startsWith("{") ? Fields.tree(response.body()) : Json.MAPPER.missingNode());
    }

    private OutsideHttp.Reply exchange(String method, String path, @Nullable HttpEntity body) {
        String base = server == null ? "http://127.0.0.1:" + port : server.replaceAll("/+$", "");
        String secret = secret();
        if (secret != null && !secret.matches("\\p{Graph}*")) {
            throw Problem.invalid("The API key holds a space or a special character. Copy it again.");
        }
        try {
            HttpUriRequestBase request = new HttpUriRequestBase(method, URI.create(base + path));
            request.setEntity(body);
            if (secret != null) {
                request.setHeader("Authorization", "Bearer " + secret);
            }
            return http.get().send(request, Duration.ofMinutes(5), Integer.MAX_VALUE - 1);
        } catch (IOException | TimeoutException | IllegalArgumentException e) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "No server answers at " + base + ". Start one with \"plumbline serve\", or name it with --server.",
                    e);
        }
    }

    Response send(String method, String path) {
        return send(method, path, null);
    }

    static HttpEntity json(String text) {
        return new StringEntity(text, ContentType.APPLICATION_JSON);
    }
}
