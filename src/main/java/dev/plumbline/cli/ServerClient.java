package dev.plumbline.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.http.client.sse.DefaultServerSentEventParser;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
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
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int LONGEST_REPLY = Integer.MAX_VALUE - 1;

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

    Response send(String method, String path) {
        return send(method, path, null);
    }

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

    /** Asks, and hands over the answer's text as it is cleared. The body of the result is the Answer, or the problem. */
    Response ask(HttpEntity question, Consumer<String> deltas) {
        return exchange("POST", "/api/v1/ask", question, request -> {
            request.setHeader("Accept", "text/event-stream");
            return http.get().stream(request, PATIENCE, response -> {
                if (response.getCode() != 200) {
                    return parsed(OutsideHttp.Reply.of(request, response, LONGEST_REPLY));
                }
                CompletableFuture<Response> last = new CompletableFuture<>();
                new DefaultServerSentEventParser()
                        .parse(response.getEntity().getContent(), new ServerSentEventListener() {
                            @Override
                            public void onEvent(ServerSentEvent event) {
                                JsonNode data = Fields.tree(event.data());
                                switch (event.event()) {
                                    case "delta" ->
                                        deltas.accept(data.path("text").asText());
                                    case "answer" -> last.complete(new Response(200, data));
                                    case "error" ->
                                        last.complete(
                                                new Response(data.path("status").asInt(), data));
                                    default -> {}
                                }
                            }

                            @Override
                            public void onError(Throwable cause) {
                                last.cancel(false);
                            }
                        });
                if (!last.isDone() || last.isCancelled()) {
                    throw new Problem(
                            Problem.Kind.UNAVAILABLE, "The connection ended before the answer was whole. Try again.");
                }
                return last.join();
            });
        });
    }

    private interface Call<T> {
        T make(HttpUriRequestBase request) throws IOException, TimeoutException;
    }

    private OutsideHttp.Reply exchange(String method, String path, @Nullable HttpEntity body) {
        return exchange(method, path, body, request -> http.get().send(request, PATIENCE, LONGEST_REPLY));
    }

    String address() {
        return server == null ? "http://127.0.0.1:" + port : server.replaceAll("/+$", "");
    }

    /** Told from the address as it is written, since a name may resolve elsewhere by the time of a request. */
    boolean isOnThisMachine() {
        return address().matches("(?i)https?://" + Proxies.LOOPBACK_HOST + "(:\\d+)?(/.*)?");
    }

    Response post(String path, HttpEntity body, Map<String, String> headers) {
        return parsed(exchange("POST", path, body, request -> {
            headers.forEach(request::setHeader);
            return http.get().send(request, PATIENCE, LONGEST_REPLY);
        }));
    }

    private <T> T exchange(String method, String path, @Nullable HttpEntity body, Call<T> call) {
        String base = address();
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
            return call.make(request);
        } catch (IOException | TimeoutException | IllegalArgumentException e) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "No server answers at " + base + ". Start one with \"plumbline serve\", or name it with --server.",
                    e);
        }
    }

    static HttpEntity json(String text) {
        return new StringEntity(text, ContentType.APPLICATION_JSON);
    }
}
