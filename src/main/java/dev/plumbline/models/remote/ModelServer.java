package dev.plumbline.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The server that plays one role. Whatever goes wrong with it is an outage, so that no question is declined for it. */
public final class ModelServer {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Retries RETRIES = Retries.of(3, Duration.ofSeconds(20));

    /** Every known server takes this many texts at once. */
    static final int BATCH = 32;

    /** About 500 tokens, which is all that many models read. Some servers refuse more. */
    private static final int LONGEST_TEXT_BYTES = 1600;

    final ModelSettings.Server settings;
    private final OutsideHttp http;
    private final String role;
    private final String url;
    private final String model;
    private final String key;
    private volatile @Nullable String failure;

    public ModelServer(ModelRole role, ModelSettings.Server settings, OutsideHttp http) {
        this.http = http;
        this.settings = settings;
        this.role = role.label();
        this.model = requireNonNullElse(settings.model(), "").strip();
        this.key = requireNonNullElse(settings.apiKey(), "").strip();
        String given = requireNonNullElse(settings.url(), "").strip().replaceAll("/+$", "");
        if (!given.matches("https?://[^/?#@\\s]+(?:/[\\w./~%-]*)?")) {
            throw Problem.setup(setting()
                    + ".url must be a URL such as http://127.0.0.1:8080/v1, with no user, password or query in it.");
        }
        if (!key.matches("\\p{Graph}*")) {
            throw Problem.setup(setting() + ".api-key holds a space or a special character. Copy it again.");
        }
        this.url = role == ModelRole.RERANKER
                ? given.replaceFirst("(?:/rerank)?$", "/rerank")
                : given.matches(".*/embed(?:dings)?")
                        ? given
                        : given + (given.matches("https?://[^/]+") ? "/v1" : "") + "/embeddings";
    }

    String url() {
        return url;
    }

    /** The model, or for a server that has only one and needs no name, its address. */
    public String name() {
        return "remote:" + (model.isEmpty() ? url : model);
    }

    /** Why the last call failed, if it did. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    static String shortened(String text) {
        CharBuffer rest = CharBuffer.wrap(text);
        UTF_8.newEncoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .encode(rest, ByteBuffer.allocate(LONGEST_TEXT_BYTES), true);
        return text.isBlank() ? "." : text.substring(0, rest.position());
    }

    /** {@code reading} throws {@link #unusable} for a reply that is not what the role needs. */
    <T> T call(ObjectNode request, Function<JsonNode, T> reading) {
        byte[] body = Json.write(model.isEmpty() ? request : request.put("model", model))
                .getBytes(UTF_8);
        try {
            T result = RETRIES.call(
                    problem -> problem.kind() == Problem.Kind.UNAVAILABLE && !problem.isLasting(),
                    () -> reading.apply(send(body)));
            failure = null;
            return result;
        } catch (Problem problem) {
            failure = problem.kind() == Problem.Kind.UNAVAILABLE ? problem.detail() : failure;
            throw problem;
        }
    }

    private JsonNode send(byte[] body) {
        OutsideHttp.Reply reply;
        try {
            reply = http.send(
                    OutsideHttp.post(
                            url,
                            key.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + key),
                            body,
                            "application/json"),
                    TIMEOUT);
        } catch (TimeoutException e) {
            throw problem("did not reply in time. Check it.").lasting();
        } catch (IOException e) {
            throw problem(
                    "cannot be reached (" + Problem.rootMessage(e) + "). Start it, or correct " + setting() + ".url.");
        }
        if (reply.status() == 401 || reply.status() == 403) {
            throw problem("rejected the API key (HTTP " + reply.status() + "). Set " + setting() + ".api-key.")
                    .lasting();
        }
        if (!reply.isSuccess()) {
            String said = StringUtils.truncate(
                    Markup.oneLine(key.isEmpty() ? reply.body() : reply.body().replace(key, "***")), 200);
            Problem problem = problem("failed with HTTP " + reply.status() + ". Check it, and " + setting()
                    + ".url and .model. It said: " + said);
            Retries.retryAfter(reply.retryAfter()).ifPresent(problem::retryAfter);
            throw reply.status() == 429 || reply.status() >= 500 ? problem : problem.lasting();
        }
        try {
            return Json.MAPPER.readTree(reply.body());
        } catch (JsonProcessingException e) {
            throw unusable("JSON");
        }
    }

    Problem unusable(String expected) {
        return problem("did not reply with " + expected + ". Check " + setting() + ".url and .model.")
                .lasting();
    }

    private Problem problem(String what) {
        return new Problem(Problem.Kind.UNAVAILABLE, "The " + role + " at " + url + " " + what);
    }

    private String setting() {
        return "plumbline.models.remote." + role;
    }
}
