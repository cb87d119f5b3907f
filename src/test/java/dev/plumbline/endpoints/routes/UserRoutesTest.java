package dev.plumbline.endpoints.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.DefaultApplicationArguments;
import org.springframework.mock.env.MockEnvironment;

class UserRoutesTest extends ServiceTest {
    private final Path folder = Samples.folder();
    private final MockEnvironment settings = new MockEnvironment().withProperty("plumbline.routes", folder.toString());
    private UserRoutes routes;

    private void start() throws Exception {
        routes = new UserRoutes(settings, SERVER.getBean(RouteEndpoint.class), SERVER.getBean(Cluster.class));
        routes.run(new DefaultApplicationArguments());
    }

    @AfterEach
    void stop() {
        routes.stop();
    }

    private void route(String file, String from, String steps) {
        Samples.write(
                folder.resolve(file),
                "- route:\n    from:\n      uri: \"" + from + "\"\n      steps:\n" + steps.indent(8));
    }

    @Test
    void theEndpointsTakeAndGiveText() throws Exception {
        Path out = Samples.folder();
        LLM.says("writer", Samples.LAPTOP);
        Map.of(
                        "ask",
                        "When are laptops replaced?",
                        "search",
                        "{\"query\": \"refund\", \"limit\": 1}",
                        "check",
                        "{\"answer\": \"Tea is hot.\", \"contexts\": [\"Tea is hot.\"]}")
                .forEach((name, body) -> route(
                        name + ".yml",
                        "timer:" + name + "?repeatCount=1&delay=0",
                        "- setBody: { constant: '" + body + "' }\n- to: direct:plumbline-" + name + "\n- to: \"file:"
                                + out + "?tempPrefix=.&fileName=" + name + "\""));
        route("put.yaml", "timer:put?repeatCount=1&delay=0", """
                - setHeader: { name: path, constant: routed.md }
                - setBody: { constant: The loom is upstairs. }
                - to: direct:plumbline-put-document
                - to: direct:plumbline-delete-document
                - to: "file:%s?tempPrefix=.&fileName=delete"
                """.formatted(out));
        start();
        Map.of(
                        "ask",
                        "\"status\":\"answered\"",
                        "search",
                        "\"source\":\"travel.md\"",
                        "check",
                        "\"verdict\":\"PASS\"",
                        "delete",
                        "{\"deleted\":true}")
                .forEach((name, part) -> await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(
                                () -> assertThat(out.resolve(name)).content().contains(part)));
    }

    @Test
    void aMistakeIsNamedAndBreaksNothingElse() throws Exception {
        Samples.write(folder.resolve("a.yaml"), "- route:\n    from:\n      uri: direct:a\n     steps: []");
        route("b.yaml", "direct:b", "- sned: log:a");
        route("c.yaml", "direct:c", "- to: ftp://host.example/?password=hush");
        route("d.yaml", "direct:d", "- to: direct:plumbline-aks");
        route("e.yaml", "direct:e", "- to: \"log:{{absent.name}}\"");
        route("f.yaml", "direct:plumbline-ask", "- to: log:a");
        Samples.write(
                folder.resolve("g.yaml"),
                "- route: { id: ask, from: { uri: direct:search, steps: [setBody: { constant: mine }] } }");
        Samples.write(folder.resolve("h.yaml"), "- route: { id: ask, from: { uri: direct:h, steps: [to: log:a] } }");
        Samples.write(
                folder.resolve("i.yaml"),
                "# id: ask\n- route: { id: ask-2, from: { uri: direct:i, steps: [to: log:a] } }");
        start();

        JsonNode files = Json.MAPPER.valueToTree(routes.health().getDetails().get("files"));
        Map.of(
                        "a",
                        "Line 4",
                        "b",
                        "sned",
                        "c",
                        "component ftp is not installed",
                        "d",
                        "There is no direct:plumbline-aks",
                        "e",
                        "absent.name",
                        "f",
                        "direct://plumbline-ask",
                        "h",
                        "Another route has the id ask")
                .forEach((name, part) -> assertThat(files.get(name + ".yaml").asText())
                        .startsWith("failed: ")
                        .contains(part)
                        .doesNotContain("hush")
                        .hasSizeLessThan(300));
        assertThat(files.get("g.yaml").asText()).isEqualTo("started: ask");
        assertThat(files.get("i.yaml").asText()).isEqualTo("started: ask-2");
        assertThat(API.post("/api/v1/search", "{\"query\": \"refund\"}").body()).contains("travel.md");
    }

    @Test
    void theExamplesFeedDocumentsAndAlertOnAFailedAnswer() throws Exception {
        List<String> posts = new CopyOnWriteArrayList<>();
        Path inbox = Samples.folder();
        try (LoopbackServer slack = new LoopbackServer(exchange -> {
            posts.add(Fields.tree(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                    .get("text")
                    .asText());
            LoopbackServer.send(exchange, 200, "ok".getBytes(UTF_8));
        })) {
            settings.withProperty("plumbline.routes", "examples/routes")
                    .withProperty("inbox.dir", inbox.toString())
                    .withProperty("slack.webhook.url", slack.url() + "/services/T0/B0/x")
                    .withProperty("slack.from", "earliest");
            Samples.write(inbox.resolve("hr/loom.md"), "The loom is upstairs.");
            Samples.write(inbox.resolve("broken.pdf"), "Text.");
            LLM.says("writer", "Laptops are replaced every 9 years. [1]");
            JsonNode failed = API.ask(Map.of("question", "When are laptops replaced? <!channel>", "mode", "observe"));
            assertThat(API.audit(failed).at("/scores/passed").asBoolean(true)).isFalse();
            start();

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(
                            () -> assertThat(posts)
                                    .as(routes.health().toString())
                                    .contains(
                                            "The answer " + failed.get("id").asText()
                                                    + " failed its audit. The question was: When are laptops replaced? &lt;!channel&gt;"));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.exists(inbox.resolve("hr/.done/loom.md"))
                            && Files.exists(inbox.resolve(".failed/broken.pdf")));
            assertThat(API.get("/api/v1/documents/inbox/hr/loom.md").body()).contains("\"indexed\"", "scanned");
            Stream.of("hr/loom.md", "broken.pdf")
                    .forEach(path -> API.send("DELETE", "/api/v1/documents/inbox/" + path, new byte[0]));
        }
    }
}
