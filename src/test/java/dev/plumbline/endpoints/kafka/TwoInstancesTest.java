package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Json;
import dev.plumbline.base.Threads;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two real processes on one PostgreSQL and one broker. The broker wants SASL over TLS, and gives them no right to create or describe anything else. */
@Tag("full")
class TwoInstancesTest {
    private static final String PASSWORD = "kafka-s3cret";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final Path folder = Samples.folder();
    private final ScriptedLlm llm = new ScriptedLlm();
    private final int plainPort = Programs.freePort();
    private final int securePort = Programs.freePort();
    private final List<Process> processes = new ArrayList<>();
    private final AtomicInteger crawlers = new AtomicInteger();
    private final AtomicInteger mostCrawlers = new AtomicInteger();
    private volatile String page = "Badges are blue.";
    private final LoopbackServer site = new LoopbackServer(exchange -> {
        mostCrawlers.accumulateAndGet(crawlers.incrementAndGet(), Math::max);
        Threads.pause(Duration.ofMillis(700));
        crawlers.decrementAndGet();
        exchange.getResponseHeaders().set("Content-Type", "text/html");
        LoopbackServer.send(exchange, 200, page.getBytes(UTF_8));
    });

    @AfterEach
    void stop() {
        site.close();
        processes.forEach(Process::destroyForcibly);
        llm.close();
    }

    private EmbeddedBroker securedBroker() throws Exception {
        String store = folder.resolve("broker.p12").toString();
        Programs.output(
                "",
                Map.of(),
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store,
                "-storepass",
                PASSWORD);
        String controller = "127.0.0.1:" + Programs.freePort();
        String listeners = "PLAINTEXT://127.0.0.1:" + plainPort + ",SASL_SSL://127.0.0.1:" + securePort;
        Map<String, String> config = new HashMap<>(Map.of(
                "listeners",
                listeners + ",CONTROLLER://" + controller,
                "advertised.listeners",
                listeners,
                "controller.quorum.voters",
                "1@" + controller,
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
                "ssl.keystore.location",
                store,
                "ssl.keystore.password",
                PASSWORD,
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                LOGIN + "user_service=\"" + PASSWORD + "\";"));
        config.putAll(Map.of(
                "authorizer.class.name",
                "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "inter.broker.listener.name",
                "PLAINTEXT",
                "super.users",
                "User:ANONYMOUS"));
        EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("kafka"), plainPort, config);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
            admin.createTopics(Stream.of("questions", "answers", "audit", "dead-letters")
                            .map(name -> new NewTopic("plumbline." + name, 4, (short) 1))
                            .toList())
                    .all()
                    .get();
            admin.createAcls(List.of(
                            allow(ResourceType.TOPIC, AclOperation.READ),
                            allow(ResourceType.TOPIC, AclOperation.WRITE),
                            allow(ResourceType.GROUP, AclOperation.READ)))
                    .all()
                    .get();
        }
        return broker;
    }

    private static AclBinding allow(ResourceType type, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(type, "plumbline", PatternType.PREFIXED),
                new AccessControlEntry("User:service", "*", operation, AclPermissionType.ALLOW));
    }

    private Api start(String name, Path corpus, String database) throws IOException {
        int port = Programs.freePort();
        List<String> command = new ArrayList<>(List.of(
                "./plumbline",
                "serve",
                "--port=" + port,
                "--corpus=" + corpus,
                "--data=" + folder.resolve(name),
                "--llm=openai"));
        Stream.of(
                        "models.enabled=false",
                        "corpus.watch=200ms",
                        "corpus.allowed-hosts=127.0.0.1",
                        "sources.help.type=site",
                        "sources.help.url=" + site.url(),
                        "sources.help.refresh=1s",
                        "audit.sweep=500ms",
                        "telemetry.log-format=json",
                        "database.url=" + database,
                        "database.user=plumbline",
                        "llm.base-url=" + llm.url(),
                        "llm.model=writer",
                        "llm.roles.judge.model=judge",
                        "llm.roles.grader.provider=none",
                        "llm.roles.checker.provider=none",
                        "kafka.bootstrap-servers=127.0.0.1:" + securePort,
                        "kafka.properties.security.protocol=SASL_SSL",
                        "kafka.properties.sasl.mechanism=PLAIN",
                        "kafka.properties.sasl.jaas.config=" + LOGIN + "username=\"service\" password=\"" + PASSWORD
                                + "\";",
                        "kafka.properties.ssl.truststore.location=" + folder.resolve("broker.p12"),
                        "kafka.properties.ssl.truststore.password=" + PASSWORD)
                .forEach(setting -> command.add("--plumbline." + setting));
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile())
                .start());
        return new Api("http://127.0.0.1:" + port);
    }

    private String log(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }

    private void awaitReady(String name) throws IOException {
        await().atMost(Duration.ofMinutes(4))
                .until(() -> log(name).contains("is ready") || log(name).contains("plumbline: "));
        assertThat(log(name)).contains("is ready");
    }

    private static String search(Api api, String query) {
        return api.post("/api/v1/search", Json.write(Map.of("query", query))).body();
    }

    @Test
    void theyShareTheWorkUndoNothingAndOneOutlivesTheOther() throws Exception {
        llm.says("writer", Samples.LAPTOP);
        llm.on("judge", call -> {
            Threads.pause(Duration.ofMillis(200));
            return ScriptedLlm.agreeing(call);
        });
        try (EmbeddedBroker broker = securedBroker();
                Postgres postgres = new Postgres()) {
            Path corpus = Samples.corpus();
            Api first = start("first", corpus, postgres.url("postgres"));
            Api second = start("second", Samples.corpus(), postgres.url("postgres"));
            awaitReady("first");
            awaitReady("second");
            Topics topics = new Topics(broker.address());

            // The second's folder never gets these changes.
            Samples.write(corpus.resolve("travel.md"), "Hotels are refunded up to 155 euros a night.");
            Files.delete(corpus.resolve("people/leave.md"));
            first.send("PUT", "/api/v1/documents/owls.txt", "Owls hunt at night.".getBytes(UTF_8));
            await().during(Duration.ofSeconds(2))
                    .atMost(Duration.ofSeconds(20))
                    .untilAsserted(() -> assertThat(search(second, "hotels"))
                            .contains("155 euros", "Owls")
                            .doesNotContain("140 euros", "paid leave"));
            assertThat(second.send("DELETE", "/api/v1/documents/owls.txt", new byte[0])
                            .statusCode())
                    .isEqualTo(204);
            assertThat(search(first, "owls")).doesNotContain("Owls");

            first.ask(Map.of("question", "Do we get laptops?", "conversationId", "c", "id", "turn"));
            assertThat(second.ask(Map.of("question", "When are they replaced?", "conversationId", "c"))
                            .at("/trace/1/detail/turns")
                            .asInt())
                    .isEqualTo(1);
            second.audit(second.ask("Who wrote Emma?"));
            second.ok(second.post("/api/v1/answers/turn/feedback", "{\"hallucinated\": false}"));
            await().untilAsserted(() ->
                    assertThat(second.get("/api/v1/audit/gaps").body()).contains("Emma"));
            Stream.of(
                            "audit/summary",
                            "audit/queue",
                            "audit/answers.csv?q=laptops",
                            "answers?before=9999999999999:a",
                            "labels",
                            "samples")
                    .forEach(path -> assertThat(second.get("/api/v1/" + path).statusCode())
                            .as(path)
                            .isEqualTo(200));

            ask(topics, "calm-", 30);
            awaitAll(topics, "calm-", 30);
            assertThat(topics.read("audit", "calm-"))
                    .as("no row is swept by both")
                    .hasSize(30);
            assertThat(search(second, "badges")).contains("blue");
            assertThat(mostCrawlers)
                    .as("instances that synced the source at once")
                    .hasValue(1);

            ask(topics, "rough-", 40);
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> !topics.read("answers", "rough-").isEmpty());
            processes.get(0).destroyForcibly();
            awaitAll(topics, "rough-", 40);
            page = "Badges are green.";
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> search(second, "badges").contains("green"));

            assertThat(log("second")).contains("\"answerId\":\"rough-").doesNotContain(PASSWORD);
            assertThat(topics.read("dead-letters", "")).isEmpty();
            assertThat(second.send("DELETE", "/api/v1/conversations/c", new byte[0])
                            .statusCode())
                    .isEqualTo(204);
            processes.get(1).destroy();
            postgres.shell("pg_dump -Fc -f dump postgres && createdb restored && pg_restore -d restored dump");
            Api third = start("third", corpus, postgres.url("restored"));
            awaitReady("third");
            third.ok(third.get("/api/v1/answers/rough-39"));
            assertThat(search(third, "hotels")).contains("155 euros");
            processes.forEach(Process::destroyForcibly);
        }
    }

    private static void ask(Topics topics, String prefix, int count) throws Exception {
        for (int i = 0; i < count; i++) {
            topics.ask(prefix + i, Json.bytes(Map.of("id", prefix + i, "question", "When are laptops replaced?")));
        }
    }

    private static void awaitAll(Topics topics, String prefix, int count) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> Stream.of("answers", "audit")
                        .allMatch(topic -> topics.read(topic, prefix).stream()
                                        .map(ConsumerRecord::key)
                                        .distinct()
                                        .count()
                                == count));
        assertThat(topics.read("answers", prefix))
                .allMatch(record -> Topics.json(record).get("status").asText().equals("answered"));
    }
}
