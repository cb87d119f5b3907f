package dev.plumbline.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped alert rules and the dashboard's queries, on a real Prometheus. */
@Tag("full")
class MonitoringTest extends ServiceTest {
    private final Api prometheus = new Api("http://127.0.0.1:" + Programs.freePort());

    private final AtomicInteger scrapes = new AtomicInteger();

    private JsonNode query(String expression) {
        return prometheus
                .ok(prometheus.get("/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8)))
                .at("/data/result");
    }

    @Test
    void everyQueryFindsDataAndOnlyAnInstanceWithFaultsRaisesAlerts() throws Exception {
        LLM.responds("writer", ScriptedLlm.error(401, "no", "No"), ScriptedLlm.text(Samples.LAPTOP));
        API.post("/api/v1/ask", "{\"question\": \"When are laptops replaced?\"}");
        API.audit(API.ask("When are laptops replaced?"));
        API.post("/api/v1/observations", """
{"bot": "watched", "question": "Is tea hot?", "answer": "Tea is hot.", "contexts": ["Tea is hot."]}""");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> API.get("/actuator/prometheus").body().contains("watched"));
        Path folder = Samples.folder();
        try (LoopbackServer faulty = new LoopbackServer(exchange -> LoopbackServer.send(
                exchange,
                200,
                API.get("/actuator/prometheus")
                        .body()
                        .replaceAll("(?m)^(plumbline_(?:broker_down|consumer_failed|model_missing)\\S*) .*", "$1 1")
                        .concat(bots())
                        .getBytes(UTF_8)))) {
            // The bots' rule gets seconds for its hours.
            Samples.write(
                    folder.resolve("alerts.yml"),
                    Files.readString(Path.of("monitoring/alerts.yml"))
                            .replaceAll("(observed_faithfulness_\\w+)\\[1[hd]]", "$1[4s]")
                            .replace("offset 1h", "offset 4s"));
            Samples.write(
                    folder.resolve("prometheus.yml"),
                    Files.readString(Path.of("monitoring/prometheus.yml"))
                            .replace("scrape_interval: 15s", "scrape_interval: 1s\n  evaluation_interval: 1s")
                            .replace("plumbline:8080", address(API.url()) + "\", \"" + address(faulty.url())));
            Process process = new ProcessBuilder(
                            "prometheus",
                            "--config.file=prometheus.yml",
                            "--storage.tsdb.path=data",
                            "--web.listen-address=" + address(prometheus.url()))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                List<String> panels = Fields.tree(Files.readString(Path.of("monitoring/dashboard.json")))
                        .findValuesAsText("expr");
                await().atMost(Duration.ofMinutes(1))
                        .pollInterval(Duration.ofSeconds(1))
                        .ignoreExceptions()
                        .untilAsserted(() -> {
                            assertThat(panels)
                                    .isNotEmpty()
                                    .allSatisfy(panel -> assertThat(query(panel.replace("$__rate_interval", "1m")))
                                            .as(panel)
                                            .isNotEmpty());
                            assertThat(prometheus
                                            .ok(prometheus.get("/api/v1/rules"))
                                            .findValuesAsText("health"))
                                    .containsOnly("ok");
                            assertThat(prometheus
                                            .ok(prometheus.get("/api/v1/rules"))
                                            .findValues("annotations"))
                                    .allMatch(each -> each.size() == 1);
                            assertThat(alerts(faulty.url()))
                                    .containsOnly(
                                            "PlumblineBrokerDown", "PlumblineConsumerFailing", "PlumblineModelMissing");
                            assertThat(alerts(API.url())).isEmpty();
                            assertThat(query("max_over_time(ALERTS{alertname='PlumblineBotFaithfulnessFalling'}[1m])")
                                            .findValuesAsText("bot"))
                                    .containsOnly("falling");
                        });
            } finally {
                process.destroyForcibly();
            }
        }
    }

    /** Each scrape adds 100 answers of two bots. One's faithfulness falls for five scrapes in every ten. */
    private String bots() {
        int scrape = scrapes.incrementAndGet();
        return """
                plumbline_observed_faithfulness_count{bot="steady"} %1$d
                plumbline_observed_faithfulness_sum{bot="steady"} %1$d
                plumbline_observed_faithfulness_count{bot="falling"} %1$d
                plumbline_observed_faithfulness_sum{bot="falling"} %2$d
                """.formatted(
                100 * scrape,
                IntStream.range(0, scrape).map(each -> each % 10 < 5 ? 90 : 20).sum());
    }

    private List<String> alerts(String url) {
        return query("ALERTS{instance='" + address(url) + "'}").findValuesAsText("alertname");
    }

    private static String address(String url) {
        return url.replace("http://", "");
    }
}
