package dev.plumbline.models;

import ai.onnxruntime.OrtException;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The downloaded models. Each loads when first asked for; one that cannot is absent, and health says why. */
@Component("models")
public class LocalModels implements HealthIndicator {
    private static final Logger LOG = LoggerFactory.getLogger(LocalModels.class);

    private final ModelSettings settings;
    private final ModelCache cache;
    private final Slot<Reranker> reranker;
    private final Slot<Reader> reader;
    private final Slot<Reader> exactReader;
    private final Slot<Entailment> entailment;

    public LocalModels(ModelSettings settings, InferenceScheduler scheduler, Environment environment) {
        this.settings = settings;
        this.cache = new ModelCache(settings.dir(), environment);
        reranker = new Slot<>(
                PinnedModel.RERANKER,
                settings.reranker(),
                settings.quantized(),
                network -> new CrossEncoder(network, scheduler));
        // Beside an LLM the reader mostly checks claims, and a second, quantized copy would only cost memory.
        boolean quoting =
                environment.getProperty("plumbline.llm.provider", "none").equalsIgnoreCase("none");
        Function<Network, Reader> t5 = network -> new T5Reader(network, scheduler);
        reader = new Slot<>(PinnedModel.READER, settings.reader(), settings.quantized() && quoting, t5);
        exactReader = reader.quantized ? new Slot<>(PinnedModel.READER, null, false, t5) : reader;
        entailment = new Slot<>(
                PinnedModel.ENTAILMENT, settings.entailment(), false, network -> new NliModel(network, scheduler));
    }

    public Optional<Reranker> reranker() {
        return reranker.get();
    }

    public Optional<Reader> reader() {
        return reader.get();
    }

    /** The reader in floats, to which the checker's thresholds are fitted. If that is a second copy, it loads on first use. */
    public Optional<Reader> exactReader() {
        return exactReader.get();
    }

    public Optional<Entailment> entailment() {
        return entailment.get();
    }

    public String entailmentName() {
        return entailment.name;
    }

    /** Loads every model, and returns the roles of those that are absent. */
    public List<String> missing() {
        return slots().filter(slot -> slot.get().isEmpty())
                .map(slot -> slot.pinned.role())
                .toList();
    }

    /** The roles whose model is not on this machine yet. Nothing is downloaded or loaded to find out. */
    public List<String> absent() {
        return slots().filter(slot -> slot.folder == null && !cache.has(slot.pinned))
                .map(slot -> slot.pinned.role())
                .toList();
    }

    public void requireHub() throws IOException {
        cache.requireHub();
    }

    /** True once every model has loaded or failed to. */
    public boolean isSettled() {
        return slots().allMatch(slot -> slot.tried);
    }

    /** The name of each loaded model, by role. */
    public Map<String, String> loaded() {
        Map<String, String> names = new TreeMap<>(Map.of("embedder", Embedder.NAME));
        slots().filter(slot -> slot.model != null).forEach(slot -> names.put(slot.pinned.role(), slot.name));
        return names;
    }

    @Override
    public Health health() {
        Health.Builder health =
                Health.up().withDetail("degraded", slots().anyMatch(slot -> slot.tried && slot.model == null));
        slots().forEach(slot -> health.withDetail(slot.pinned.role(), slot.state));
        return health.build();
    }

    private Stream<Slot<?>> slots() {
        return Stream.of(reranker, reader, entailment);
    }

    private final class Slot<T> {
        private final PinnedModel pinned;
        private final @Nullable Path folder;
        private final String name;
        private final boolean quantized;
        private final Function<Network, T> wrap;
        private volatile @Nullable T model;
        private volatile boolean tried;
        private volatile String state = "loading";

        Slot(PinnedModel pinned, @Nullable String folder, boolean quantized, Function<Network, T> wrap) {
            this.quantized = quantized && folder == null;
            this.pinned = pinned;
            this.folder = folder == null ? null : Path.of(folder);
            this.name = this.folder == null ? pinned.repository() : String.valueOf(this.folder.getFileName());
            this.wrap = wrap;
            if (this.folder != null && !Files.exists(this.folder.resolve("tokenizer.json"))) {
                throw Problem.setup(
                        "plumbline.models.%s is %s, which must be a folder with tokenizer.json and either model.onnx or model.safetensors."
                                .formatted(pinned.role(), folder));
            }
        }

        synchronized Optional<T> get() {
            if (!tried) {
                state = settings.enabled() ? load() : "unavailable: plumbline.models.enabled is false";
                tried = true;
            }
            return Optional.ofNullable(model);
        }

        private String load() {
            try {

                model = wrap.apply(Network.load(
                        pinned.role() + (quantized ? "-int8" : ""), folder != null ? folder : cache.fetch(pinned)));
                return "loaded: " + name;
            } catch (IOException | OrtException | IllegalArgumentException e) {
                String why = e instanceof FileSystemException ? e.toString() : e.getMessage();
                LOG.warn(
                        "Running without the {} model {}: {}. Check the network, HF_ENDPOINT or plumbline.models.dir, then restart.",
                        pinned.role(),
                        name,
                        why);
                return "unavailable: " + why;
            }
        }
    }
}
