package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** A real LLM server with a very small model. It writes badly, which is what the guards are for. */
@Tag("full")
class OllamaTest {
    private static final String REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";
    private static final String HOST = "127.0.0.1:" + Programs.freePort();
    private static Process ollama;
    private static ConfigurableApplicationContext server;

    @BeforeAll
    static void start() throws Exception {
        Path folder = Samples.folder();
        Map<String, String> environment = Map.of(
                "OLLAMA_HOST",
                HOST,
                "OLLAMA_NO_CLOUD",
                "1",
                "OLLAMA_MODELS",
                folder.resolve("models").toString(),
                "HOME",
                folder.toString());
        ProcessBuilder serve = new ProcessBuilder("ollama", "serve")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        serve.environment().putAll(environment);
        ollama = serve.start();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> new Api("http://" + HOST).get("/").statusCode() == 200);
        Samples.write(folder.resolve("Modelfile"), "FROM " + download() + "\n" + """
                TEMPLATE \"""{{ range .Messages }}<|im_start|>{{ .Role }}
                {{ .Content }}<|im_end|>
                {{ end }}<|im_start|>assistant
                \"""
                PARAMETER stop <|im_end|>
                """);
        Programs.output(
                "",
                environment,
                "ollama",
                "create",
                "smol",
                "-f",
                folder.resolve("Modelfile").toString());
        server = Server.start(Map.of(
                "plumbline.data.dir",
                folder.resolve("data").toString(),
                "plumbline.http.port",
                "0",
                "plumbline.kafka.port",
                "0",
                "plumbline.answer.deadline",
                "170s", // a question can take this model a minute on two cores
                "plumbline.llm.timeout",
                "170s",
                "plumbline.llm.provider",
                "ollama",
                "plumbline.llm.base-url",
                "http://" + HOST,
                "plumbline.llm.model",
                "smol",
                "plumbline.llm.max-tokens",
                "64"));
    }

    private static Path download() throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "smollm").toAbsolutePath());
        String hub = System.getenv().getOrDefault("HF_ENDPOINT", "https://huggingface.co");
        for (String name : List.of("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")) {
            if (!Files.exists(folder.resolve(name))) {
                try (InputStream in = URI.create(hub + "/" + REPOSITORY + "/resolve/main/" + name)
                        .toURL()
                        .openStream()) {
                    Files.copy(in, folder.resolve("part"), StandardCopyOption.REPLACE_EXISTING);
                }
                Files.move(folder.resolve("part"), folder.resolve(name));
            }
        }
        return folder;
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        if (ollama != null) {
            ollama.destroy();
        }
    }

    @Test
    void whateverTheModelWritesOnlySupportedClaimsAreDelivered() {
        Api api = Api.of(server);
        List<JsonNode> answers = Stream.of("How long does a refund take?", "How much is the parking allowance?")
                .map(api::ask)
                .toList();
        for (JsonNode answer : answers) {
            assertThat(answer.at("/usage/llmCalls").asInt())
                    .as("three passes and a repair, each with a second opinion at most")
                    .isBetween(1, 8);
            assertThat(answer.at("/usage/inputTokens").asInt()).isPositive();
            assertThat(api.audit(answer).at("/models/writer").asText()).isEqualTo("ollama:smol");
            if (answer.get("status").asText().equals("answered")) {
                assertThat(answer.at("/check/claims")).isNotEmpty().allSatisfy(claim -> {
                    assertThat(claim.get("support").asText()).isEqualTo("supported");
                    JsonNode evidence = claim.at("/evidence/0");
                    assertThat(answer.at("/citations/" + (evidence.get("n").asInt() - 1) + "/text")
                                    .asText())
                            .contains(evidence.get("quote").asText());
                });
            }
        }
        // The documents are silent on parking. This model may still repeat a true sentence about something else.
        assertThat(answers.get(1).get("answer").asText()).doesNotContainIgnoringCase("parking");
        assertThat(api.ask("Who won the 2018 World Cup?").at("/usage/llmCalls").asInt())
                .isZero();
    }
}
