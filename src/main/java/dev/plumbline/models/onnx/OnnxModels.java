package dev.plumbline.models.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtException;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Extractor;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.OutputStore;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Reader;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.hub.ModelFinder;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Loads the model for each role once, when it is first asked for. Health says why one is absent. */
@Fallback
@Component("models")
public class OnnxModels implements LocalModels, HealthIndicator, MeterBinder, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OnnxModels.class);

    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LAST_RETRY = Duration.ofHours(1);

    private final ModelSettings settings;
    private final ModelFinder finder;
    private final InferenceScheduler scheduler;
    private final OutputStore outputs;
    private final Queue<OnnxModel> open = new ConcurrentLinkedQueue<>();
    private final Slot<Embedder> embedder = new Slot<>(ModelRole.EMBEDDER, OnnxEmbedder::new);
    private final Slot<Reranker> reranker = new Slot<>(ModelRole.RERANKER, CrossEncoder::new);
    private final Slot<Extractor> extractor = new Slot<>(ModelRole.EXTRACTOR, SpanExtractor::new);
    private final Slot<Reader> reader = new Slot<>(ModelRole.READER, this::readerOn);
    private final Slot<Entailment> entailment = new Slot<>(ModelRole.ENTAILMENT, NliModel::new);
    private final List<Slot<?>> slots = List.of(embedder, reranker, extractor, reader, entailment);

    public OnnxModels(
            ModelSettings settings,
            InferenceScheduler scheduler,
            OutputStore outputs,
            Environment environment,
            OutsideHttp http) {
        this.settings = settings;
        this.finder = new ModelFinder(settings, environment, http);
        this.scheduler = scheduler;
        this.outputs = outputs;
    }

    /** Only the reader differs between the profiles, so no other model is ever replaced. */
    private Reader readerOn(OnnxModel model, InferenceCache cache) {
        Reader next = new T5Reader(model, cache);
        if (reader.model instanceof ReplaceableReader serving) {
            OnnxModel earlier = requireNonNull(reader.weights);
            open.remove(earlier);
            serving.replaceWith(next, earlier::close);
            return serving;
        }
        return new ReplaceableReader(next);
    }

    /** No other embedder can stand in for the chosen one, since the stored vectors are its own. */
    @Bean
    @Lazy
    @Fallback
    public Embedder embedder() {
        return embedder.get()
                .orElseThrow(() -> Problem.setup("The embedder is " + embedder.state
                        + (settings.choice(ModelRole.EMBEDDER).isPresent()
                                ? ". Correct plumbline.models.embedder, or check the network."
                                : ". Plumbline needs Linux on x64 or arm64, macOS on arm64, or Windows on x64.")));
    }

    @Override
    public Optional<Reranker> reranker() {
        return reranker.get();
    }

    @Override
    public Optional<Extractor> extractor() {
        return extractor.get();
    }

    @Override
    public Optional<Reader> reader() {
        return reader.get();
    }

    @Override
    public Optional<Entailment> entailment() {
        return entailment.get();
    }

    @Override
    public Optional<Manifest> manifest(ModelRole role) {
        Slot<?> slot =
                slots.stream().filter(each -> each.role == role).findFirst().orElseThrow();
        return slot.get().map(loaded -> slot.manifest);
    }

    @Override
    public Optional<String> shortfall() {
        List<String> missing = missing();
        return missing.isEmpty()
                ? steppedDown()
                : Optional.of("running without the local models: " + String.join(", ", missing));
    }

    private Optional<String> steppedDown() {
        return slots.stream()
                .map(slot -> slot.steppedDown)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Tries again for each model whose files could not be had, at ever longer intervals. The others serve meanwhile. */
    public void retry() {
        slots.forEach(Slot::retry);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        slots.forEach(slot -> Gauge.builder(
                        "plumbline.model.missing",
                        () -> slot.isWanted() && slot.tried && (slot.model == null || slot.steppedDown != null) ? 1 : 0)
                .tag("role", slot.role.label())
                .description("1 while the model that the settings name for a role is not loaded")
                .register(registry));
    }

    @Override
    public boolean isSettled() {
        return slots.stream().allMatch(slot -> slot.tried);
    }

    @Override
    public Map<String, String> loaded() {
        Map<String, String> names = new TreeMap<>();
        slots.stream().filter(slot -> slot.model != null).forEach(slot -> names.put(slot.role.label(), slot.name));
        return names;
    }

    @Override
    public Health health() {
        Health.Builder health = Health.up()
                .withDetail(
                        "degraded",
                        steppedDown().isPresent() || slots.stream().anyMatch(slot -> slot.tried && slot.model == null))
                .withDetail("profile", (steppedDown().isEmpty() ? settings.profile() : Profile.LIGHT).label());
        slots.forEach(slot -> health.withDetail(slot.role.label(), slot.state));
        return health.build();
    }

    @Override
    public void close() {
        Stream.generate(open::poll).takeWhile(Objects::nonNull).forEach(OnnxModel::close);
    }

    private final class Slot<T> {
        private final ModelRole role;
        private final BiFunction<OnnxModel, InferenceCache, T> adapter;
        private volatile @Nullable T model;
        private volatile @Nullable Manifest manifest;
        private volatile String name = "";
        private volatile String state = "loading";
        private volatile boolean tried;

        /** Why the light profile's model stands in for the chosen profile's. */
        private volatile @Nullable String steppedDown;

        private @Nullable OnnxModel weights;
        private Instant retryAt = Instant.MAX;
        private Duration retryWait = FIRST_RETRY;

        Slot(ModelRole role, BiFunction<OnnxModel, InferenceCache, T> adapter) {
            this.role = role;
            this.adapter = adapter;
        }

        boolean isWanted() {
            return settings.enabled() || role == ModelRole.EMBEDDER;
        }

        Optional<T> get() {
            if (!tried) {
                loadOnce();
            }
            return Optional.ofNullable(model);
        }

        private synchronized void loadOnce() {
            if (!tried) {
                state = isWanted() ? loadOrStepDown() : "unavailable: plumbline.models.enabled is false";
                tried = true;
            }
        }

        synchronized void retry() {
            if (Instant.now().isAfter(retryAt)) {
                retryAt = Instant.MAX;
                retryWait = Collections.min(List.of(retryWait.multipliedBy(2), LAST_RETRY));
                if (load(settings.profile()).isEmpty()) {
                    steppedDown = null;
                    state = "loaded: " + name;
                    LOG.info("The {} model {} is loaded now.", role.label(), name);
                }
            }
        }

        private String loadOrStepDown() {
            Optional<String> failure = load(settings.profile());
            if (failure.isPresent()
                    && settings.choice(role).isEmpty()
                    && !settings.profile().manifest(role).equals(Profile.LIGHT.manifest(role))) {
                String why = "running the light profile, because "
                        + settings.profile().manifest(role).name() + " is unavailable: " + failure.get();
                failure = load(Profile.LIGHT);
                if (failure.isEmpty()) {
                    steppedDown = why;
                    return "loaded: " + name + "; " + why;
                }
            }
            if (failure.isPresent() && role != ModelRole.EMBEDDER) {
                LOG.warn(
                        "Running without the {} model {}: {}. Check the network, HF_ENDPOINT or plumbline.models.dir. A server keeps trying to download it.",
                        role.label(),
                        settings.choice(role)
                                .orElse(settings.profile().manifest(role).name()),
                        failure.get());
            }
            return failure.map(why -> "unavailable: " + why).orElse("loaded: " + name);
        }

        /** Returns why it failed, if it did. */
        private Optional<String> load(Profile profile) {
            try {
                ModelFinder.Found found = finder.find(role, profile);
                Manifest described = found.manifest();
                Path folder = found.folder();
                boolean quantized = described.quantize() && settings.quantized();
                // The other models are too quick to be worth a second session.
                int cores = role == ModelRole.READER ? scheduler.threads() : 1;
                OnnxModel loaded = folder == null
                        ? OnnxModel.bundled(described)
                        : OnnxModel.load(described, folder, quantized, finder.builds(described), cores);
                open.add(loaded);
                T adapted = adapter.apply(
                        loaded,
                        new InferenceCache(described.identity() + (quantized ? "/int8" : ""), scheduler, outputs));
                name = Path.of(described.name()).isAbsolute() ? described.shortName() : described.name();
                manifest = described;
                model = adapted;
                weights = loaded;
                return Optional.empty();
            } catch (IOException | OrtException | IllegalArgumentException | LinkageError | OutOfMemoryError e) {
                if (e instanceof IOException) {
                    retryAt = Instant.now().plus(retryWait);
                }
                return Optional.of(
                        e instanceof FileSystemException || e.getMessage() == null ? e.toString() : e.getMessage());
            }
        }
    }
}
