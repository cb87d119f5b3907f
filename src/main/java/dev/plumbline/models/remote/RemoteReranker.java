package dev.plumbline.models.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.plumbline.base.Json;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reranker;
import java.util.Arrays;
import java.util.List;

/** Speaks Cohere's /rerank, which vLLM, llama.cpp and Jina offer too, and TEI's. */
public record RemoteReranker(ModelServer server) implements Reranker {
    /** A score of exactly 0 or 1 has no logit. */
    private static final double LEAST_CHANCE = 1e-6;

    @Override
    public List<Double> score(String query, List<String> texts, Priority priority) {
        List<Double> scores = Lists.partition(texts, ModelServer.BATCH).stream()
                .flatMap(batch -> server.call(request(query, batch), reply -> scores(reply, batch.size())).stream())
                .toList();
        // Most servers give chances, and llama.cpp gives logits.
        return scores.stream().allMatch(score -> score >= 0 && score <= 1)
                ? scores.stream()
                        .map(chance -> Math.log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE)))
                        .toList()
                : scores;
    }

    /** TEI, whose path has no version, calls the documents "texts". Cohere refuses a field that it does not know. */
    private ObjectNode request(String query, List<String> batch) {
        List<String> texts = batch.stream().map(ModelServer::shortened).toList();
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("query", ModelServer.shortened(query))
                .putPOJO("documents", texts)
                .put("top_n", texts.size());
        return server.url().matches(".*/v\\d/rerank")
                ? request
                : request.putPOJO("texts", texts).put("truncate", true);
    }

    private List<Double> scores(JsonNode reply, int expected) {
        Double[] scores = new Double[expected];
        for (JsonNode result : reply.isArray() ? reply : reply.path("results")) {
            JsonNode score = result.has("score") ? result.get("score") : result.path("relevance_score");
            int index = result.path("index").asInt(-1);
            if (index >= 0 && index < expected && score.isNumber()) {
                scores[index] = score.asDouble();
            }
        }
        if (Arrays.asList(scores).contains(null)) {
            throw server.unusable("a score for each text");
        }
        return List.of(scores);
    }
}
