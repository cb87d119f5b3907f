package dev.plumbline.models.onnx;

import static dev.plumbline.testing.Samples.LEAVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.plumbline.models.Embedder;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.RecentOutputs;
import dev.plumbline.models.Vectors;
import dev.plumbline.models.hub.ModelFinder;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.mock.env.MockEnvironment;

class OnnxModelsTest {
    private final InferenceScheduler scheduler = new InferenceScheduler(Samples.modelSettings());
    private final List<OnnxModels> opened = new ArrayList<>();

    @AfterEach
    void stop() {
        opened.forEach(OnnxModels::close);
        scheduler.close();
    }

    private OnnxModels models(String... settings) {
        opened.add(new OnnxModels(
                Samples.modelSettings(settings),
                scheduler,
                new ModelNeeds(true),
                new RecentOutputs(),
                new StandardEnvironment(),
                Samples.HTTP));
        return opened.get(opened.size() - 1);
    }

    private static Entailment.Chances judge(OnnxModels models) {
        return models.entailment()
                .orElseThrow()
                .judge(List.of(new Entailment.Pair(LEAVE, "Leave can be kept.")), Priority.ANSWER)
                .get(0)
                .orElseThrow();
    }

    /** Where the default model of the role is cached, once it has been downloaded. */
    private static Path cached(ModelRole role) throws IOException {
        return new ModelFinder(Samples.modelSettings(), new StandardEnvironment(), Samples.HTTP)
                .find(role)
                .folder();
    }

    @Test
    void theEmbedderReadsPastToken128() {
        String start = "word ".repeat(140);
        List<float[]> vectors = models().embedder()
                .embed(List.of(start, start + "Hotels are refunded up to 140 euros a night."), Priority.ANSWER);
        assertThat(Vectors.cosine(vectors.get(0), vectors.get(0))).isBetween(0.999, 1.001);
        assertThat(Vectors.cosine(vectors.get(0), vectors.get(1))).isLessThan(0.99);
    }

    @Test
    void aManifestsPrefixesGoBeforeQueriesAndPassages(@TempDir Path folder) {
        Samples.write(
                folder.resolve("m.json"),
                "{\"name\": \"all-MiniLM-L6-v2\", \"prefixes\": {\"query\": \"query: \", \"passage\": \"passage: \"}}");
        Embedder plain = models().embedder();
        Embedder prefixed = models("embedder=" + folder.resolve("m.json")).embedder();
        assertThat(prefixed.embedQueries(List.of("tea"), Priority.ANSWER).get(0))
                .isEqualTo(plain.embed(List.of("query: tea"), Priority.ANSWER).get(0));
        assertThat(prefixed.embed(List.of("tea"), Priority.ANSWER).get(0))
                .isEqualTo(plain.embed(List.of("passage: tea"), Priority.ANSWER).get(0));
        assertThat(prefixed.name()).isNotEqualTo(plain.name());
    }

    /** The figures are PyTorch's on the same inputs. */
    @Tag("full")
    @ParameterizedTest
    @CsvSource({"false, 0.001", "true, 0.75"})
    void ourGraphsComputeWhatThePublishersModelsDo(boolean quantized, double tolerance) {
        OnnxModels models = models("profile=light", "quantized=" + quantized);
        assertThat(models.shortfall()).isEmpty();
        assertThat(models.reranker()
                        .orElseThrow()
                        .score("How much leave?", List.of(LEAVE), Priority.ANSWER)
                        .get(0))
                .isCloseTo(3.1774, within(tolerance));
        assertThat(models.reader()
                        .orElseThrow()
                        .answerability("How much leave?", List.of(LEAVE), Priority.ANSWER)
                        .get(0))
                .isCloseTo(2.3199, within(tolerance));
        assertThat(judge(models).entailed()).isCloseTo(0.9821, within(quantized ? 0.02 : 1e-3));
    }

    @Test
    void withAnLlmTheReaderIsNeitherFetchedNorMissed(@TempDir Path cache) {
        List<String> asked = new CopyOnWriteArrayList<>();
        try (LoopbackServer hub = new LoopbackServer(exchange -> {
                    asked.add(exchange.getRequestURI().getPath());
                    exchange.sendResponseHeaders(403, -1);
                });
                OnnxModels models = new OnnxModels(
                        Samples.modelSettings("dir=" + cache),
                        scheduler,
                        new ModelNeeds(false),
                        new RecentOutputs(),
                        new MockEnvironment().withProperty("HF_ENDPOINT", hub.url()),
                        Samples.HTTP)) {
            assertThat(models.shortfall()).hasValue("running without the local models: reranker, entailment");
            assertThat(models.isSettled()).isTrue();
            assertThat(asked).isNotEmpty().noneMatch(path -> path.contains("t5"));
        }
    }

    @Tag("full")
    @Test
    void theOrderOfLabelsIsTheConfigs(@TempDir Path folder) throws IOException {
        Path model = cached(ModelRole.ENTAILMENT);
        for (String file : List.of("model.safetensors", "tokenizer.json")) {
            Files.createSymbolicLink(folder.resolve(file), model.resolve(file));
        }
        Samples.write(folder.resolve("config.json"), """
        {"model_type": "deberta-v2", "num_attention_heads": 12, "layer_norm_eps": 1e-7, "position_buckets": 256,
         "share_att_key": true, "position_biased_input": false,
         "id2label": {"2": "ENTAILMENT", "0": "CONTRADICTION", "1": "NEUTRAL"}}""");
        Entailment.Chances reversed = judge(models("entailment=" + folder, "dir=" + folder));
        assertThat(reversed.contradicted()).isCloseTo(0.9821, within(1e-3));
        assertThat(reversed.entailed()).isLessThan(0.02);
    }

    @Tag("full")
    @Test
    void aModelThatTheHubFailedToSendIsFetchedLaterWithNoRestart(@TempDir Path cache) throws IOException {
        Path files = cached(ModelRole.RERANKER);
        AtomicBoolean up = new AtomicBoolean();
        MeterRegistry meters = new SimpleMeterRegistry();
        try (LoopbackServer hub = new LoopbackServer(exchange -> {
                    Path file = files.resolve(exchange.getRequestURI().getPath().replaceFirst(".*/", ""));
                    boolean served = up.get() && Files.isRegularFile(file);
                    LoopbackServer.send(exchange, served ? 200 : 503, served ? Files.readAllBytes(file) : new byte[0]);
                });
                OnnxModels models = new OnnxModels(
                        Samples.modelSettings("dir=" + cache),
                        scheduler,
                        new ModelNeeds(true),
                        new RecentOutputs(),
                        new MockEnvironment().withProperty("HF_ENDPOINT", hub.url()),
                        Samples.HTTP)) {
            models.bindTo(meters);
            Gauge missing = meters.get("plumbline.model.missing")
                    .tag("role", "reranker")
                    .gauge();
            assertThat(models.reranker()).isEmpty();
            assertThat(missing.value()).isOne();

            up.set(true);
            await().atMost(Duration.ofMinutes(1)).until(() -> {
                models.retry();
                return models.reranker().isPresent();
            });

            assertThat(missing.value()).isZero();
            assertThat(models.health().getDetails()).containsEntry("degraded", false);
        }
    }

    @Tag("full")
    @Test
    void aBuiltGraphIsKeptAndGivesTheSameScoresAndADamagedOneIsBuiltAgain(@TempDir Path cache) throws IOException {
        String model = "reranker=" + cached(ModelRole.RERANKER);
        Supplier<List<Double>> scores = () -> models("dir=" + cache, model)
                .reranker()
                .orElseThrow()
                .score("tea", List.of("Tea is hot."), Priority.ANSWER);
        List<Double> first = scores.get();
        Path weights;
        try (Stream<Path> files = Files.find(cache, 8, (file, attributes) -> file.endsWith("weights"))) {
            weights = files.findFirst().orElseThrow();
        }
        FileTime built = Files.getLastModifiedTime(weights);

        assertThat(scores.get()).isEqualTo(first);
        assertThat(Files.getLastModifiedTime(weights)).isEqualTo(built);

        byte[] zeros = new byte[(int) Files.size(weights)];
        Files.delete(weights); // the open sessions have the old file mapped
        Files.write(weights, zeros);
        assertThat(scores.get()).isEqualTo(first);
    }

    @Tag("full")
    @Test
    void processesThatStartTogetherShareOneBuildOfAGraph(@TempDir Path cache) throws Exception {
        Callable<Programs.Finished> check = () -> Programs.plumbline(
                Map.of("HF_HUB_OFFLINE", "1"),
                "check",
                "--answer=The tea is warm.",
                "--context=Tea is served hot.",
                "--plumbline.models.dir=" + cache,
                "--plumbline.models.entailment=" + cached(ModelRole.ENTAILMENT));
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Programs.Finished> process : threads.invokeAll(List.of(check, check))) {
            assertThat(process.get().err()).doesNotContain("cannot be kept", "without the entailment");
            assertThat(process.get().out()).contains("The tea is warm.");
        }
        threads.shutdown();
        try (Stream<Path> files = Files.find(cache, 8, (file, attributes) -> file.endsWith("weights"))) {
            assertThat(files).hasSize(1);
        }
    }
}
