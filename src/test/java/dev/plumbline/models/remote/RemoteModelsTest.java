package dev.plumbline.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.base.Json;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Priority;
import dev.plumbline.models.onnx.OnnxModels;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Words;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;

class RemoteModelsTest {
    private static final int DIMENSIONS = 1536;

    private final AtomicReference<JsonNode> request = new AtomicReference<>();

    private LoopbackServer replying(String path, String reply) {
        return new LoopbackServer(exchange -> {
            request.set(Json.MAPPER.readTree(exchange.getRequestBody()));
            LoopbackServer.send(
                    exchange, exchange.getRequestURI().getPath().equals(path) ? 200 : 404, reply.getBytes(UTF_8));
        });
    }

    private static ModelServer server(ModelRole role, String url) {
        return new ModelServer(role, new ModelSettings.Server(url, "m", null, "query:", null), Samples.HTTP);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | /v1/embeddings | input | {"data":[{"index":1,"embedding":[0,2]},{"index":0,"embedding":[3,4]}]}
            /v1/ | /v1/embeddings | input | {"data":[{"index":0,"embedding":[3,4]},{"index":1,"embedding":[0,2]}]}
            /api/embed | /api/embed | input | {"embeddings":[[3,4],[0,2]]}
            /embed | /embed | inputs | [[3,4],[0,2]]
            /v2/embed | /v2/embed | texts | {"embeddings":{"float":[[3,4],[0,2]]}}
            """)
    void eachServersVectorsComeInOrderWithLengthOne(String given, String path, String field, String reply) {
        try (LoopbackServer api = replying(path, reply)) {
            assertThat(new RemoteEmbedder(server(ModelRole.EMBEDDER, api.url() + given))
                            .embedQueries(List.of("a", "b"), Priority.ANSWER))
                    .containsExactly(new float[] {0.6f, 0.8f}, new float[] {0, 1});
            assertThat(request.get().at("/" + field + "/0").asText()).isEqualTo("query: a");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v2 | false | {"results":[{"index":1,"relevance_score":0.88},{"index":0,"relevance_score":0.5}]}
            /v1 | false | {"results":[{"index":1,"relevance_score":2},{"index":0,"relevance_score":0}]}
            '' | true | [{"index":1,"score":0.88},{"index":0,"score":0.5}]
            """)
    void eachServersScoresComeInOrderAsLogits(String given, boolean getsTexts, String reply) {
        try (LoopbackServer api = replying(given + "/rerank", reply)) {
            assertThat(new RemoteReranker(server(ModelRole.RERANKER, api.url() + given))
                            .score("q", List.of("a", "b"), Priority.ANSWER))
                    .map(Math::round)
                    .containsExactly(0L, 2L);
            assertThat(request.get().has("texts")).isEqualTo(getsTexts);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{}", "[[1,2]]", "[[1,2],[1]]", "[[0,0],[1,2]]", "[{\"index\":0,\"score\":1}]"})
    void aReplyThatIsNotWholeIsAnError(String reply) {
        try (LoopbackServer api = replying("/embed", reply);
                LoopbackServer other = replying("/rerank", reply)) {
            assertThatThrownBy(() -> new RemoteEmbedder(server(ModelRole.EMBEDDER, api.url() + "/embed"))
                            .embed(List.of("a", "b"), Priority.ANSWER))
                    .hasMessageContaining("did not reply with");
            assertThatThrownBy(() -> new RemoteReranker(server(ModelRole.RERANKER, other.url()))
                            .score("q", List.of("a", "b"), Priority.ANSWER))
                    .hasMessageContaining("did not reply with");
        }
    }

    private static float[] bagOfWords(JsonNode text) {
        float[] vector = new float[DIMENSIONS];
        Words.of(text.asText()).forEach(word -> vector[Math.floorMod(word.hashCode(), DIMENSIONS)]++);
        return vector;
    }

    @Test
    void wideVectorsAreIndexedAndAnOutageOfEitherServerIsAnErrorAndNoDecline() {
        AtomicReference<String> down = new AtomicReference<>("");
        Path data = Samples.folder();
        try (LoopbackServer models = new LoopbackServer(exchange -> {
                    JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
                    Object reply = body.has("input")
                            ? Map.of(
                                    "data",
                                    body.get("input")
                                            .valueStream()
                                            .map(text -> Map.of("embedding", bagOfWords(text)))
                                            .toList())
                            : Map.of(
                                    "results",
                                    IntStream.range(0, body.get("documents").size())
                                            .mapToObj(i -> Map.of(
                                                    "index",
                                                    i,
                                                    "relevance_score",
                                                    body.get("documents")
                                                                    .get(i)
                                                                    .asText()
                                                                    .contains("Laptops")
                                                            ? 0.9
                                                            : 0.01))
                                            .toList());
                    LoopbackServer.send(
                            exchange,
                            exchange.getRequestURI().getPath().equals(down.get()) ? 503 : 200,
                            Json.bytes(reply));
                });
                ConfigurableApplicationContext server = Server.start(Map.of(
                        "plumbline.corpus.dir",
                        Samples.corpus().toString(),
                        "plumbline.data.dir",
                        data.toString(),
                        "plumbline.http.port",
                        "0",
                        "plumbline.kafka.port",
                        "0",
                        "plumbline.models.enabled",
                        "false",
                        "plumbline.models.remote.embedder.url",
                        models.url() + "/v1",
                        "plumbline.models.remote.reranker.url",
                        models.url() + "/v1"))) {
            Api api = Api.of(server);
            assertThat(api.ok(api.post("/api/v1/search", "{\"query\": \"days of paid leave\"}"))
                            .findValuesAsText("source"))
                    .startsWith("laptop.txt", "people/leave.md");
            Map.of("/v1/embeddings", "The embedder at", "/v1/rerank", "The reranker at")
                    .forEach((path, cause) -> {
                        down.set(path);
                        HttpResponse<String> reply =
                                api.post("/api/v1/ask", "{\"question\": \"When are laptops replaced?\"}");
                        assertThat(reply.statusCode()).isEqualTo(503);
                        assertThat(reply.body()).contains(cause);
                        assertThat(server.getBean(OnnxModels.class).health().getDetails())
                                .containsEntry("degraded", true);
                    });
            down.set("");
            assertThat(api.ask("When are laptops replaced?").get("answer").asText())
                    .contains("3 years");
        }
    }
}
