package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.answer.Status;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.app.Server;
import dev.plumbline.base.Json;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.models.remote.ModelServer;
import dev.plumbline.models.remote.RemoteEmbedder;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** Real servers, Ollama and llama.cpp, with a very small model. It writes badly, which is what the guards are for. */
@Tag("full")
class OllamaTest {
    private static final Path MODELS = Samples.folder();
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
                MODELS.toString(),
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
        Samples.write(
                folder.resolve("Modelfile"), "FROM " + download("HuggingFaceTB/SmolLM2-135M-Instruct") + "\n" + """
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
        // This Ollama imports no subfolder, so the pooling's settings go into the model's own.
        Path mini = download("sentence-transformers/all-MiniLM-L6-v2");
        Samples.write(
                mini.resolve("modules.json"),
                "[{\"type\": \"sentence_transformers.models.Pooling\", \"path\": \".\"}]");
        Samples.write(
                mini.resolve("config.json"),
                ((ObjectNode) Json.MAPPER.readTree(mini.resolve("config.json").toFile()))
                        .put("pooling_mode_mean_tokens", true)
                        .toString());
        Samples.write(folder.resolve("Embedder"), "FROM " + mini);
        Programs.output(
                "",
                environment,
                "ollama",
                "create",
                "mini",
                "-f",
                folder.resolve("Embedder").toString());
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
                "128"));
    }

    private static Path download(String repository) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", repository).toAbsolutePath());
        String hub = System.getenv().getOrDefault("HF_ENDPOINT", "https://huggingface.co");
        for (String name : List.of("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")) {

            if (!Files.exists(folder.resolve(name))) {
                try (InputStream in = URI.create(hub + "/" + repository + "/resolve/main/" + name)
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

    /** The model is the judge too. It often writes no answer and no verdict, so every outcome has its assertions. */
    @Test
    void whateverTheModelWritesEachClaimOfItIsCheckedAndNoneThatFailsIsDelivered() {
        Api api = Api.of(server);
        List<JsonNode> answers = Stream.of("How long does a refund take?", "Who won the 2018 World Cup?")
                .map(api::ask)
                .toList();
        int drafted = 0;
        for (JsonNode answer : answers) {
            JsonNode audit = api.audit(answer);
            List<JsonNode> claims = answer.at("/check/claims").valueStream().toList();
            String unclaimed = claims.stream()
                    .map(claim -> claim.get("text").asText())
                    .reduce(answer.get("answer").asText(), (text, claim) -> text.replace(claim, ""));
            assertThat(answer.at("/usage/llmCalls").asInt())
                    .as("two passes, a repair, and the judge twice on each draft")
                    .isBetween(1, 7);
            assertThat(answer.at("/usage/inputTokens").asInt()).isPositive();
            assertThat(audit.at("/models/writer").asText()).isEqualTo("ollama:smol");
            assertThat(claims.isEmpty())
                    .isEqualTo(Status.announcedBy(answer.get("answer").asText()).isPresent());
            assertThat(claims).allSatisfy(claim -> {
                assertThat(claim.get("support").asText()).isEqualTo("supported");
                assertThat(claim.get("by").asText()).isIn("code", "model", "llm");
                assertThat(answer.at("/citations/" + (claim.at("/evidence/0/n").asInt() - 1) + "/text")
                                .asText())
                        .contains(claim.at("/evidence/0/quote").asText());
            });
            assertThat(audit.at("/draftCheck/claims"))
                    .allSatisfy(claim -> assertThat(unclaimed)
                            .doesNotContain(claim.get("text").asText()));
            drafted += audit.at("/draftCheck/claims").size()
                    + audit.at("/draftCheck/ignored").size();
        }
        assertThat(drafted)
                .as("sentences that the model wrote and the gate read")
                .isPositive();
    }

    /** On the GGUF file that Ollama made of the model. */
    private static Process llamaCpp(String model, int port, String... flags) throws IOException {
        String digest = Json.MAPPER
                .readTree(FileUtils.listFiles(MODELS.toFile(), null, true).stream()
                        .filter(file -> file.toPath().endsWith(model + "/latest"))
                        .findFirst()
                        .orElseThrow())
                .at("/layers/0/digest")
                .asText();
        Process process = new ProcessBuilder(ArrayUtils.insert(
                        0,
                        flags,
                        "llama-server",
                        "--offline",
                        "--port",
                        String.valueOf(port),
                        "-m",
                        MODELS.resolve("blobs/" + digest.replace(':', '-')).toString()))
                .redirectErrorStream(true)
                .redirectOutput(MODELS.resolve(model + ".log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> new Api("http://127.0.0.1:" + port).get("/health").statusCode() == 200);
        return process;
    }

    private static void assertFindsByMeaning(String url) {
        Embedder embedder = new RemoteEmbedder(new ModelServer(
                ModelRole.EMBEDDER, new ModelSettings.Server(url, "mini", null, null, null), Samples.HTTP));
        float[] asked = embedder.embedQueries(List.of("How much vacation do I have?"), Priority.ANSWER)
                .get(0);
        List<Double> cosines =
                embedder
                        .embed(List.of(Samples.LEAVE, Samples.LAPTOP, Samples.LAPTOP.repeat(200)), Priority.ANSWER)
                        .stream()
                        .map(vector -> Vectors.cosine(asked, vector))
                        .toList();
        assertThat(cosines.get(0)).as(url).isGreaterThan(0.2 + Math.max(cosines.get(1), cosines.get(2)));
    }

    @Test
    void eitherServerCanBeTheEmbedder() throws IOException {
        assertFindsByMeaning("http://" + HOST);
        assertFindsByMeaning("http://" + HOST + "/api/embed");
        int port = Programs.freePort();
        Process embedding = llamaCpp("mini", port, "--embeddings");
        try {
            assertFindsByMeaning("http://127.0.0.1:" + port + "/v1");
        } finally {
            embedding.destroy();
        }
    }

    @Test
    void llamaCppStreamsAReplyAndCountsItsTokens() throws IOException {
        int port = Programs.freePort();
        Process writing = llamaCpp("smol", port, "--ctx-size", "1024");
        try (ConfigurableApplicationContext context = CheckerApp.start(Map.of(
                "plumbline.llm.provider",
                "openai",
                "plumbline.llm.base-url",
                "http://127.0.0.1:" + port + "/v1",
                "plumbline.llm.model",
                "smol",
                "plumbline.llm.max-tokens",
                "24"))) {
            List<String> seen = new ArrayList<>();
            Budget budget = Budget.of(Duration.ofMinutes(2));
            Reply reply = context.getBean(Llm.class).stream(
                    Role.WRITER,
                    "rewrite",
                    Map.of("question", "Is tea hot?", "queries", ""),
                    soFar -> !seen.add(soFar),
                    budget);
            assertThat(reply.text()).isNotBlank();
            assertThat(seen).isNotEmpty().allMatch(reply.text()::startsWith);
            assertThat(budget.spent().outputTokens()).isBetween(1L, 24L);
        } finally {
            writing.destroy();
        }
    }
}
