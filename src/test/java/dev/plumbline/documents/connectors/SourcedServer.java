package dev.plumbline.documents.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;

/** A server with sources, which syncs one only when it starts and when it is asked to. */
final class SourcedServer implements AutoCloseable {
    private final Map<String, String> settings = new HashMap<>();
    private ConfigurableApplicationContext context;
    Api api;

    /** Each line is a setting under plumbline. */
    SourcedServer(String lines) {
        ("corpus.dir=%s\ndata.dir=%s\nhttp.port=0\nkafka.port=0\nmodels.enabled=false\ncorpus.watch=100ms\ncorpus.max-file-size=1MB\ncorpus.allowed-hosts=127.0.0.1\n"
                                .formatted(Samples.folder(), Samples.folder())
                        + lines)
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> settings.put("plumbline." + pair[0], pair[1]));
        start();
    }

    private void start() {
        context = Server.start(settings);
        api = Api.of(context);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !api.get("/api/v1/sources").body().matches(".*\"(?:waiting|syncing)\".*"));
    }

    /** The next restart has those settings again. */
    void restartWithout(String settingsPrefix) {
        context.close();
        Map<String, String> all = Map.copyOf(settings);
        settings.keySet().removeIf(name -> name.startsWith("plumbline." + settingsPrefix));
        start();
        settings.putAll(all);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    JsonNode state(String source) {
        return api.ok(api.get("/api/v1/sources/" + source));
    }

    /** Returns the source's state once its documents are indexed. */
    JsonNode sync(String source) {
        assertThat(api.post("/api/v1/sources/" + source + "/sync", "").statusCode())
                .isEqualTo(202);
        JsonNode state = await().atMost(Duration.ofMinutes(2))
                .until(() -> state(source), now -> now.get("state").asText().matches("synced|failed"));
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !api.get("/api/v1/documents").body().contains("\"indexing\""));
        return state;
    }

    List<String> paths(String source) {
        return api.ok(api.get("/api/v1/documents")).get("documents").findValuesAsText("path").stream()
                .filter(path -> path.startsWith(source + "/"))
                .map(path -> path.substring(source.length() + 1))
                .toList();
    }

    JsonNode found(String query, String source) {
        return api.ok(api.post("/api/v1/search", Json.write(Map.of("query", query, "tags", List.of(source)))))
                .at("/passages/0");
    }

    @Override
    public void close() {
        context.close();
    }
}
