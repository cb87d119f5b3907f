package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.Server;
import dev.plumbline.audit.GapPlacer;
import dev.plumbline.audit.Tally;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.records.Outbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The one Spring context that the route tests share: a real broker, index and database, and a scripted LLM. The
 * downloaded models are off, so the screen clears only whole quoted sentences.
 */
public abstract class ServiceTest {
    protected static final ScriptedLlm LLM = new ScriptedLlm();
    protected static final List<String> WEB_REQUESTS = new CopyOnWriteArrayList<>();
    protected static final AtomicReference<ScriptedLlm.Response> WEB_REPLY = new AtomicReference<>();
    private static final LoopbackServer TAVILY = new LoopbackServer(exchange -> {
        WEB_REQUESTS.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        LoopbackServer.send(
                exchange, WEB_REPLY.get().status(), WEB_REPLY.get().body().getBytes(UTF_8));
    });
    protected static final Path CORPUS = Samples.corpus();
    protected static final ConfigurableApplicationContext SERVER = Server.start(settings());
    protected static final Api API = Api.of(SERVER);
    protected static final Topics TOPICS =
            new Topics(SERVER.getBean(Cluster.class).address());

    private static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        """
        corpus.dir=%s
        data.dir=%s
        http.port=0
        kafka.port=0
        kafka.max-poll-interval=10s
        models.enabled=false
        answer.allow-observe=true
        answer.reuse=0
        audit.sweep=500ms
        audit.threads=1
        audit.queue=1
        corpus.watch=200ms
        corpus.refresh=1s
        corpus.max-file-size=1MB
        corpus.allowed-hosts=127.0.0.1
        web.provider=tavily
        web.url=%s
        web.api-key=tvly-test
        web.daily-cap=1000
        web.domains=example.org
        llm.provider=openai
        llm.base-url=%s
        llm.api-key=test-key-123
        llm.model=writer
        llm.retries=1
        llm.breaker-failures=1000
        llm.roles.judge.model=judge
        """.formatted(CORPUS, Samples.folder(), TAVILY.url(), LLM.url())
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> settings.put("plumbline." + pair[0], pair[1]));
        return settings;
    }

    @BeforeEach
    void startAfresh() {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        LLM.reset();
        WEB_REQUESTS.clear();
        WEB_REPLY.set(new ScriptedLlm.Response(200, "{\"results\": []}", Map.of()));
        LLM.on("judge", ScriptedLlm::literal);
    }

    protected static void dismissAllGaps() {
        SERVER.getBean(Tally.class).catchUp();
        SERVER.getBean(GapPlacer.class).catchUp();
        API.ok(API.get("/api/v1/audit/gaps?limit=500"))
                .get("gaps")
                .forEach(gap ->
                        API.send("DELETE", "/api/v1/audit/gaps/" + gap.get("id").asText(), new byte[0]));
    }
}
