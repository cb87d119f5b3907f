package dev.plumbline.endpoints.http.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Threads;
import dev.plumbline.records.FailedQuestions;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoneClientTest extends ServiceTest {
    private final CompletableFuture<Void> release =
            new CompletableFuture<Void>().completeOnTimeout(null, 30, TimeUnit.SECONDS);

    @BeforeEach
    void writerIsSlow() {
        LLM.on(
                "writer",
                call -> release.thenApply(done -> ScriptedLlm.text(Samples.LAPTOP))
                        .join());
    }

    @AfterEach
    void letItFinish() {
        release.complete(null);
    }

    /** Sends the request, and hangs up once the writer is at work. */
    private static void abandon(String path, String body) throws IOException {
        try (Socket client = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(API.url()).getPort())) {
            client.getOutputStream()
                    .write(("POST " + path
                                    + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nAccept: application/json"
                                    + (path.equals("/mcp") ? ", text/event-stream" : "") + "\r\nContent-Length: "
                                    + body.length() + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            await().until(() -> LLM.calls("writer").size() == 1);
        }
    }

    private static double stoppedCalls() {
        return SERVER
                .getBean(MeterRegistry.class)
                .find("plumbline.llm.calls")
                .tag("outcome", "stopped")
                .counters()
                .stream()
                .mapToDouble(io.micrometer.core.instrument.Counter::count)
                .sum();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    /api/v1/ask          | {"question": "When are laptops replaced?"}
    /v1/chat/completions | {"messages": [{"role": "user", "content": "When are laptops replaced?"}]}
    /mcp                 | {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "ask", "arguments": {"question": "When are laptops replaced?"}}}
    """)
    void theWorkStopsAndIsNoFailure(String path, String body) throws IOException {
        double before = stoppedCalls();
        Instant start = Instant.now();

        abandon(path, body);

        await().until(() -> stoppedCalls() == before + 1);
        assertThat(LLM.calls("writer")).hasSize(1);
        assertThat(SERVER.getBean(FailedQuestions.class).count(start)).isZero();
    }

    @Test
    void aQuestionWithAnIdIsAnsweredForLater() throws IOException {
        abandon("/api/v1/ask", "{\"id\": \"for-later\", \"question\": \"When are laptops replaced?\"}");
        Threads.pause(Duration.ofSeconds(1));
        release.complete(null);

        await().until(() -> API.get("/api/v1/answers/for-later").statusCode() == 200);
    }
}
