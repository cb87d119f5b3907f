package dev.plumbline.testing;

import static org.awaitility.Awaitility.await;

import dev.plumbline.audit.Outbox;
import dev.plumbline.cli.Server;
import dev.plumbline.kafka.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The one Spring context that the route tests share: a real broker, index and database, and a scripted LLM. The
 * downloaded models are off, so similarity grades and only whole quoted sentences are supported.
 */
public abstract class ServiceTest {
    protected static final ScriptedLlm LLM = new ScriptedLlm();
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
        audit.sweep=500ms
        audit.threads=1
        audit.queue=1
        llm.provider=openai
        llm.base-url=%s
        llm.api-key=test-key-123
        llm.model=writer
        llm.retries=1
        llm.roles.judge.model=judge
        llm.roles.grader.provider=none
        llm.roles.checker.provider=none
        """.formatted(CORPUS, Samples.folder(), LLM.url())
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
        LLM.on("judge", ScriptedLlm::agreeing);
    }
}
