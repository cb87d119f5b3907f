package dev.plumbline.models.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtException;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Reader;
import dev.plumbline.models.RecentOutputs;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.hub.ModelFinder;
import dev.plumbline.models.remote.ModelServer;
import dev.plumbline.models.remote.RemoteEmbedder;
import dev.plumbline.models.remote.RemoteReranker;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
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
import org.springframework.util.function.SingletonSupplier;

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
    private final RecentOutputs outputs;
    private final ModelNeeds needs;
    private final Queue<OnnxModel> open = new ConcurrentLinkedQueue<>();
    private final Slot<Embedder> embedder = new Slot<>(ModelRole.EMBEDDER, OnnxEmbedder::new, RemoteEmbedder::new);
    private final Slot<Reranker> reranker = new Slot<>(ModelRole.RERANKER, CrossEncoder::new, RemoteReranker::new);

    private final Slot<Reader> reader = new Slot<>(ModelRole.READER, T5Reader::new, null);
    private final Slot<Entailment> entailment = new Slot<>(ModelRole.ENTAILMENT, NliModel::new, null);
    private final Map<ModelRole, ModelServer> servers = new EnumMap<>(ModelRole.class);
    private final Supplier<Embedder> builtIn = SingletonSupplier.of(this::loadBuiltIn);
    private final List<Slot<?>> slots = List.of(reranker, reader, entailment, embedder);

    public OnnxModels(
            ModelSettings settings,
            InferenceScheduler scheduler,
            ModelNeeds needs,
            RecentOutputs outputs,
            Environment environment,
            OutsideHttp http) {
        this.settings = settings;
        this.finder = new ModelFinder(settings, environment, http);
        this.scheduler = scheduler;
        this.outputs = outputs;
        this.needs = needs;
        for (ModelRole role : ModelRole.values()) {
            settings.server(role).ifPresent(server -> {
                if (settings.choice(role).isPresent()) {
                    throw Problem.setup("Both plumbline.models." + role.label() + " and plumbline.models.remote."
                            + role.label() + " are set. Remove one.");
                }
                servers.put(role, new ModelServer(role, server, http));
                LOG.info("Questions and passages may be sent to the {} at {}", role.label(), server.url());
            });
        }
    }

    /** No other embedder can stand in for the chosen one, since the stored vectors are its own. */
    @Bean
    @Lazy
    @Fallback
    public Embedder embedder() {
        return embedder.get()
                .orElseThrow(() -> Problem.setup("The embedder is " + embedder.state
                        + (settings.choice(ModelRole.EMBEDDER).isPresent() || settings.profile() != Profile.LIGHT
                                ? ". Correct plumbline.models.embedder, or check the network."
                                : ". Plumbline needs Linux on x64 or arm64, macOS on arm64, or Windows on x64.")));
    }

    @Override
    public Embedder builtIn() {
        return builtIn.get();
    }

    private Embedder loadBuiltIn() {
        if (settings.profile() == Profile.LIGHT
                && settings.choice(ModelRole.EMBEDDER).isEmpty()
                && !servers.containsKey(ModelRole.EMBEDDER)) {
            return embedder();
        }
        Manifest manifest = Profile.LIGHT.manifest(ModelRole.EMBEDDER);
        try {
            OnnxModel model = OnnxModel.bundled(manifest);
            open.add(model);
            return new OnnxEmbedder(model, new InferenceCache(manifest.identity(), scheduler, outputs));
        } catch (IOException | OrtException e) {
            throw new Problem(Problem.Kind.SETUP, "The built-in embedder cannot be loaded: " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<Reranker> reranker() {
        return reranker.get();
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
    public Optional<String> shortfall() {
        List<String> missing = slots.stream()
                .filter(slot -> needs.includes(slot.role) && slot.get().isEmpty())
                .map(slot -> slot.role.label())
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("running without the local models: " + String.join(", ", missing));
    }

    /** Tries again for each model whose files could not be had, at ever longer intervals. The others serve meanwhile. */
    public void retry() {
        slots.forEach(Slot::retry);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        slots.forEach(slot -> Gauge.builder(
                        "plumbline.model.missing", () -> slot.isWanted() && slot.tried && slot.model == null ? 1 : 0)
                .tag("role", slot.role.label())
                .description("1 while the model that the settings name for a role is not loaded")
                .register(registry));
    }

    @Override
    public boolean isSettled() {
        return slots.stream().allMatch(slot -> slot.tried || !needs.includes(slot.role));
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
                        slots.stream().anyMatch(slot -> needs.includes(slot.role) && slot.tried && slot.model == null)
                                || servers.values().stream()
                                        .anyMatch(server -> server.failure().isPresent()))
                .withDetail("profile", settings.profile().label());
        slots.forEach(slot -> health.withDetail(
                slot.role.label(), needs.includes(slot.role) ? slot.state : "not needed with an LLM"));
        servers.forEach((role, server) ->
                server.failure().ifPresent(why -> health.withDetail(role.label(), "failing: " + why)));
        return health.build();
    }

    @Override
    public void close() {
        Stream.generate(open::poll).takeWhile(Objects::nonNull).forEach(OnnxModel::close);
    }

    private final class Slot<T> {
        private final ModelRole role;
        private final BiFunction<OnnxModel, InferenceCache, T> adapter;
        private final @Nullable Function<ModelServer, T> remote;
        private volatile @Nullable T model;

        private volatile String name = "";
        private volatile String state = "loading";
        private volatile boolean tried;

        private Instant retryAt = Instant.MAX;
        private Duration retryWait = FIRST_RETRY;

        Slot(
                ModelRole role,
                BiFunction<OnnxModel, InferenceCache, T> adapter,
                @Nullable Function<ModelServer, T> remote) {
            this.remote = remote;
            this.role = role;
            this.adapter = adapter;
        }

        boolean isWanted() {
            return needs.includes(role)
                    && (settings.enabled() || role == ModelRole.EMBEDDER || servers.containsKey(role));
        }

        Optional<T> get() {
            if (!tried) {
                loadOnce();
            }
            return Optional.ofNullable(model);
        }

        private synchronized void loadOnce() {
            if (!tried) {
                state = isWanted() ? firstLoad() : "unavailable: plumbline.models.enabled is false";
                tried = true;
            }
        }

        synchronized void retry() {
            if (Instant.now().isAfter(retryAt)) {
                retryAt = Instant.MAX;
                retryWait = Collections.min(List.of(retryWait.multipliedBy(2), LAST_RETRY));
                if (load().isEmpty()) {

                    state = "loaded: " + name;
                    LOG.info("The {} model {} is loaded now.", role.label(), name);
                }
            }
        }

        private String firstLoad() {
            Optional<String> failure = load();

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
        private Optional<String> load() {
            ModelServer server = servers.get(role);
            if (server != null) {
                name = server.name();
                model = requireNonNull(remote).apply(server);
                return Optional.empty();
            }
            try {
                ModelFinder.Found found = finder.find(role);
                Manifest described = found.manifest();
                Path folder = found.folder();
                boolean quantized = described.quantize() && settings.quantized();

                OnnxModel loaded = folder == null
                        ? OnnxModel.bundled(described)
                        : OnnxModel.load(described, folder, quantized, finder.builds(described));
                open.add(loaded);
                T adapted = adapter.apply(
                        loaded,
                        new InferenceCache(described.identity() + (quantized ? "/int8" : ""), scheduler, outputs));
                name = Path.of(described.name()).isAbsolute() ? described.shortName() : described.name();

                model = adapted;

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
