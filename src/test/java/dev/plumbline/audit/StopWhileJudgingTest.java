package dev.plumbline.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Json;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StopWhileJudgingTest {
    private final ScriptedLlm llm = new ScriptedLlm();
    private final CompletableFuture<Void> judgeMayReply =
            new CompletableFuture<Void>().completeOnTimeout(null, 60, TimeUnit.SECONDS);
    private Company company;
    private CamelContext camel;

    @BeforeEach
    void start() {
        llm.on(
                "judge",
                call -> judgeMayReply
                        .thenApply(now -> ScriptedLlm.agreeing(call))
                        .join());
        company = new Company("""
                llm.provider=openai
                llm.base-url=%s
                llm.model=writer
                llm.roles.judge.model=judge
                observations.threads=1""".formatted(llm.url()));
        camel = company.server.getBean(CamelContext.class);
    }

    @AfterEach
    void stop() {
        company.close();
        llm.close();
    }

    private void observe(int count) {
        List<?> batch = IntStream.range(0, count)
                .mapToObj(number -> Json.object(
                        "id",
                        "o" + number,
                        "bot",
                        "shop",
                        "question",
                        "Is tea hot?",
                        "answer",
                        "Tea is hot.",
                        "contexts",
                        List.of("Tea is hot.")))
                .toList();
        assertThat(company.as(Company.ADMIN, "POST", "/api/v1/observations", batch)
                        .statusCode())
                .isEqualTo(202);
    }

    private boolean isIdle(String threads) {
        return ((ThreadPoolExecutor) company.server.getBean(threads, ExecutorService.class)).getActiveCount() == 0;
    }

    @Test
    void whatTheStopCutsOffIsJudgedAfterTheNextStart() {
        llm.says("writer", Samples.LAPTOP);
        company.put("laptops.md", Samples.LAPTOP);
        String own = company.ask(Company.ADMIN, "When are laptops replaced?")
                .get("id")
                .asText();
        observe(1);
        await().until(() -> llm.calls("judge").size() == 2);

        // The routes end before the database does, and the judge replies in between.
        camel.getShutdownStrategy().setTimeout(1);
        camel.stop();
        judgeMayReply.complete(null);
        await().until(() -> isIdle("judgeThreads") && isIdle("observationThreads"));
        company.restart();

        assertThat(Stream.of(own, "o0")
                        .map(id -> company.audit(id).at("/check/verdict").asText()))
                .containsExactly("PASS", "PASS");
    }

    @Test
    void aStopDoesNotWorkOffTheBacklog() {
        observe(20);
        await().until(() -> llm.calls("judge").size() == 1);

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(camel::stop);
        await().until(camel::isStopping);
        judgeMayReply.complete(null);
        stopped.join();

        assertThat(llm.calls("judge")).hasSize(1);
        company.restart();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> company.server.getBean(Outbox.class).depth() == 0);
        assertThat(llm.calls("judge")).hasSize(20);
    }
}
