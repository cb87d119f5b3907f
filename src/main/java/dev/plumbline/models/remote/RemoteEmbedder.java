package dev.plumbline.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Speaks OpenAI's /embeddings, which most servers offer, or the /embed of Ollama, Cohere or TEI where the URL ends so. */
public final class RemoteEmbedder implements Embedder {
    private static final int WINDOW = 380;

    private final ModelServer server;
    private final String queryPrefix;
    private final String passagePrefix;
    private final AtomicInteger dimensions = new AtomicInteger();

    public RemoteEmbedder(ModelServer server) {
        ModelSettings.Server settings = server.settings;
        this.server = server;
        this.queryPrefix = spaced(settings.queryPrefix());
        this.passagePrefix = spaced(settings.passagePrefix());
    }

    private static String spaced(@Nullable String prefix) {
        return prefix == null || prefix.isBlank() ? "" : prefix.strip() + " ";
    }

    @Override
    public List<float[]> embed(List<String> passages, Priority priority) {
        return embed(passages, false);
    }

    @Override
    public List<float[]> embedQueries(List<String> queries, Priority priority) {
        return embed(queries, true);
    }

    @Override
    public String name() {
        return server.name()
                + (queryPrefix.isEmpty() && passagePrefix.isEmpty()
                        ? ""
                        : "@" + Hashes.ofParts(queryPrefix, passagePrefix).substring(0, 12));
    }

    /** An estimate, since the server's tokenizer is not known. */
    @Override
    public int countTokens(String text) {
        return (text.getBytes(UTF_8).length + 3) / 4;
    }

    @Override
    public int window() {
        return WINDOW;
    }

    private List<float[]> embed(List<String> texts, boolean areQueries) {
        return Lists.partition(texts, ModelServer.BATCH).stream()
                .flatMap(batch ->
                        server.call(request(batch, areQueries), reply -> vectors(reply, batch.size())).stream())
                .toList();
    }

    private ObjectNode request(List<String> batch, boolean areQueries) {
        List<String> texts = batch.stream()
                .map(text -> ModelServer.shortened((areQueries ? queryPrefix : passagePrefix) + text))
                .toList();
        ObjectNode request = Json.MAPPER.createObjectNode();
        if (server.url().matches(".*/v\\d/embed")) {
            return request.putPOJO("texts", texts)
                    .put("input_type", areQueries ? "search_query" : "search_document")
                    .putPOJO("embedding_types", List.of("float"));
        }
        return request.putPOJO(server.url().matches(".*(?<!/api)/embed") ? "inputs" : "input", texts);
    }

    private List<float[]> vectors(JsonNode reply, int expected) {
        Stream<JsonNode> listed = reply.has("data")
                ? reply.get("data")
                        .valueStream()
                        .sorted(Comparator.comparingInt(
                                item -> item.path("index").asInt()))
                        .map(item -> item.path("embedding"))
                : (reply.isArray()
                                ? reply
                                : reply.at("/embeddings/float").isArray()
                                        ? reply.at("/embeddings/float")
                                        : reply.path("embeddings"))
                        .valueStream();
        List<float[]> vectors = listed.map(this::vector).toList();
        if (vectors.size() != expected) {
            throw server.unusable("a vector for each text");
        }
        return vectors;
    }

    private float[] vector(JsonNode numbers) {
        if (!numbers.isArray()
                || numbers.size() > MOST_DIMENSIONS
                || !numbers.valueStream().allMatch(JsonNode::isNumber)) {
            throw server.unusable("vectors of up to " + MOST_DIMENSIONS + " numbers");
        }
        float[] vector = Json.MAPPER.convertValue(numbers, float[].class);
        double length = Vectors.cosine(vector, vector);
        if (length == 0
                || !Double.isFinite(length)
                || dimensions.updateAndGet(known -> known == 0 ? vector.length : known) != vector.length) {
            throw server.unusable("vectors of one size that are not all zeros");
        }
        return Vectors.normalized(vector);
    }
}
