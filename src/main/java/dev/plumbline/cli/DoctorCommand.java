package dev.plumbline.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.access.Issuer;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.app.Launch;
import dev.plumbline.app.StoreProbe;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Ports;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.base.Routes;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.Database;
import dev.plumbline.db.DatabaseSettings;
import dev.plumbline.documents.connectors.ConnectorFactory;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.kafka.Broker;
import dev.plumbline.endpoints.kafka.KafkaSettings;
import dev.plumbline.endpoints.routes.UserRoutes;
import dev.plumbline.endpoints.slack.SlackApi;
import dev.plumbline.endpoints.slack.SlackSettings;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Priority;
import dev.plumbline.models.RecentOutputs;
import dev.plumbline.models.hub.ModelFinder;
import dev.plumbline.models.onnx.OnnxModels;
import dev.plumbline.models.remote.ModelServer;
import dev.plumbline.models.remote.RemoteReranker;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.ProducerTemplate;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import picocli.CommandLine;

/** {@code plumbline doctor}. */
@CommandLine.Command(
        name = "doctor",
        sortOptions = false,
        description =
                "Check what serve needs, with the same flags, and say how to fix what is wrong. It changes nothing.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All is well.", "1:Something needs fixing."})
final class DoctorCommand extends ServeFlags implements Callable<Integer> {

    private static final int LEAST_GIGABYTES = 3;
    private static final int DAYS_TO_CHANGE_A_MODEL = 90;

    private boolean healthy = true;

    /** Known once the LLM's settings have been read. Only those of an LLM can be wrong. */
    private ModelNeeds needs = new ModelNeeds(false);

    @Override
    public Integer call() {
        Terminal.silenceLog();
        Map<String, String> flags = settings();
        flags.put("logging.level.dev.plumbline", "off");
        Environment environment = Launch.environment(flags);
        Binder settings = Binder.get(environment);
        check("java", () -> java(settings.bindOrCreate("plumbline.models", ModelSettings.class)));
        check(
                "corpus",
                () -> CorpusFolder.require(settings.bindOrCreate("plumbline.corpus", CorpusSettings.class)
                                .dir())
                        .toString());
        check(
                "data",
                () -> writable(Path.of(settings.bindOrCreate("plumbline.data", DataSettings.class)
                                .dir())
                        .toAbsolutePath()));
        check("llm", () -> llm(flags));
        check("models", () -> models(settings.bindOrCreate("plumbline.models", ModelSettings.class), environment));
        check(
                "store",
                () -> StoreProbe.of(
                        settings.bindOrCreate("plumbline.index", IndexSettings.class),
                        new Routes(new StaticListableBeanFactory().getBeanProvider(ProducerTemplate.class))));
        check("database", () -> Database.probe(settings.bindOrCreate("plumbline.database", DatabaseSettings.class)));
        check("broker", () -> broker(settings));
        check(
                "http",
                () -> http(settings.bindOrCreate("plumbline.http", HttpSettings.class), OidcSettings.read(settings)));
        if (settings.bind("plumbline.oidc.issuer", String.class).isBound()) {
            check("sign-on", () -> signOn(OidcSettings.read(settings), environment));
        }
        checkSources(settings, environment);
        if (settings.bind("plumbline.slack.app-token", String.class).isBound()
                || settings.bind("plumbline.slack.bot-token", String.class).isBound()) {
            check("slack", () -> {
                try (SlackApi slack = new SlackApi(
                        settings.bindOrCreate("plumbline.slack", SlackSettings.class), new Proxies(environment))) {
                    return slack.prove();
                }
            });
        }
        if (!environment.getProperty(UserRoutes.SETTING, "").isBlank()) {
            check("routes", () -> "YAML files: " + UserRoutes.files(environment).size());
        }
        return healthy ? 0 : 1;
    }

    /** Tries each source, and adds what a running server knows of its last sync. */
    private void checkSources(Binder settings, Environment environment) {
        Map<String, Source> sources;
        try {
            sources = Sources.read(environment);
        } catch (RuntimeException wrong) {
            check("source", () -> {
                throw wrong;
            });
            return;
        }
        sources.forEach((name, source) -> check("source", () -> {
            List<String> proved = ConnectorFactory.prove(
                    name,
                    source,
                    settings.bindOrCreate("plumbline.corpus", CorpusSettings.class),
                    settings.bindOrCreate("plumbline.data", DataSettings.class),
                    new Proxies(environment));
            ServerClient server = new ServerClient();
            server.port =
                    settings.bindOrCreate("plumbline.http", HttpSettings.class).port();
            return name + " answers at " + source.url()
                    + (proved.isEmpty() ? "" : "; it can read " + Terminal.safe(String.join(", ", proved)))
                    + server.health().stream()
                            .flatMap(health -> health.at("/components/connectors/details/sources")
                                    .valueStream())
                            .filter(state -> state.path("name").asText().equals(name))
                            .map(state -> "; " + state.path("state").asText() + ", last synced: "
                                    + state.path("syncedAt").asText("never")
                                    + (state.hasNonNull("error")
                                            ? "; "
                                                    + Terminal.safe(
                                                            state.get("error").asText())
                                            : ""))
                            .findFirst()
                            .orElse("");
        }));
    }

    private void check(String part, Callable<String> probe) {
        try {
            command().getOut().printf("ok    %-8s %s%n", part, probe.call());
        } catch (Exception | LinkageError failure) {
            healthy = false;
            command().getOut().printf("FIX   %-8s %s%n", part, Failures.explain(failure));
        }
    }

    private static String java(ModelSettings models) {
        // In a container this is the container's limit.
        long memory = ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getTotalMemorySize();
        if (models.enabled() && memory < (long) LEAST_GIGABYTES << 30) {
            throw Problem.setup("There are " + (memory >> 20) + " MB of memory, and the models need about "
                    + LEAST_GIGABYTES + " GB. Give it more, or set plumbline.models.enabled=false.");
        }
        return "Java " + Runtime.version().feature() + ", "
                + Runtime.getRuntime().availableProcessors() + " processors, " + (memory >> 30) + " GB of memory";
    }

    private static String writable(Path folder) throws IOException {
        Path existing = Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        long free = Files.getFileStore(existing).getUsableSpace() >> 20;
        if (!Files.isDirectory(existing) || !Files.isWritable(existing) || free < 100) {
            throw Problem.setup(
                    existing + " is not a writable folder with 100 MB free. Make room, or choose another with --data.");
        }
        return folder + ", " + (free >> 10) + " GB free";
    }

    private String models(ModelSettings settings, Environment environment) {
        try (InferenceScheduler scheduler = new InferenceScheduler(settings);
                OutsideHttp http = new OutsideHttp(environment)) {
            ModelFinder finder = new ModelFinder(settings, environment, http);

            List<String> absent = finder.absent(needs);
            if (!absent.contains(ModelRole.EMBEDDER.label())) {
                new OnnxModels(settings, scheduler, needs, new RecentOutputs(), environment, http)
                        .embedder()
                        .dimensions(); // shows that it runs here
            }
            settings.server(ModelRole.RERANKER)
                    .ifPresent(server -> new RemoteReranker(new ModelServer(ModelRole.RERANKER, server, http))
                            .score("tea", List.of("Tea is hot."), Priority.CHECK));
            if (absent.isEmpty()) {
                return settings.enabled()
                        ? "all that are needed are on this machine"
                        : "only the embedder: plumbline.models.enabled is false";
            }
            finder.requireHub();
            return "the first start will download " + String.join(", ", absent);
        } catch (IOException e) {
            throw Problem.setup("The models cannot be downloaded: " + e.getMessage()
                    + ". Check the network or HF_ENDPOINT, or copy them to plumbline.models.dir.");
        }
    }

    private String llm(Map<String, String> given) {
        Map<String, String> flags = new HashMap<>(given);
        flags.put("plumbline.models.embedder", ""); // or the context would download it

        try (ConfigurableApplicationContext context = CheckerApp.start(flags)) {
            needs = context.getBean(ModelNeeds.class);
            Llm llm = context.getBean(Llm.class);
            Map<String, Role> byName = Arrays.stream(Role.values())
                    .filter(llm::has)
                    .collect(toMap(llm::name, role -> role, (first, second) -> second, TreeMap::new));
            byName.values().forEach(role -> llm.greet(role, Duration.ofMinutes(1)));
            if (byName.isEmpty()) {
                return "none, so answers are quoted; choose one with --llm";
            }
            Map<String, LocalDate> ends = new TreeMap<>();
            byName.forEach((name, role) -> llm.shutdownDate(role).ifPresent(day -> ends.put(name, day)));
            String report = String.join(" and ", byName.keySet()) + " replied"
                    + ends.entrySet().stream()
                            .map(end -> "; " + end.getKey() + " will be shut down on " + end.getValue())
                            .collect(joining());
            if (ends.values().stream()
                    .anyMatch(LocalDate.now(ZoneOffset.UTC).plusDays(DAYS_TO_CHANGE_A_MODEL)::isAfter)) {
                throw Problem.setup(
                        report
                                + ". Name its successor in plumbline.llm.model, or for the judge in plumbline.llm.roles.judge.model.");
            }
            return report;
        }
    }

    private static String broker(Binder binder) {
        KafkaSettings settings = binder.bindOrCreate("plumbline.kafka", KafkaSettings.class);
        String address = settings.cluster().orElse("127.0.0.1:" + settings.port());
        if (settings.cluster().isPresent()) {
            new Broker(address, settings).requireUp();
            return "Kafka answers at " + address;
        }
        return freeOrOurs(
                () -> Ports.require("127.0.0.1", settings.port(), "Kafka", "--kafka-port"),
                "embedded; its port is free",
                () -> {
                    HttpSettings http = binder.bindOrCreate("plumbline.http", HttpSettings.class);
                    if (!http.isGuarded(OidcSettings.read(binder))) {
                        new Broker(address, settings).requireUp();
                        return "Kafka is running at " + address;
                    }
                    ServerClient server = new ServerClient();
                    server.port = http.port();
                    return server.health()
                            .map(any -> "the running server's, at " + address + "; it asks for a login")
                            .orElseThrow(() -> Problem.setup("no server"));
                });
    }

    private static String signOn(OidcSettings settings, Environment environment) {
        try (OutsideHttp http = new OutsideHttp(environment)) {
            new Issuer(settings, http).requireUp();
        }
        return settings.issuer() + " answers";
    }

    private static String http(HttpSettings settings, OidcSettings oidc) {
        settings.requireGuarded(settings.address(), oidc);
        ServerClient server = new ServerClient();
        server.port = settings.port();
        return freeOrOurs(
                () -> Ports.require(settings.address(), settings.port(), "HTTP", "--port"),
                "port " + settings.port() + " is free",
                () -> "a server is running, and is "
                        + server.health()
                                .orElseThrow(() -> Problem.setup("no server"))
                                .get("status")
                                .asText());
    }

    /** A port in use is fine if what uses it is a running Plumbline. */
    private static String freeOrOurs(Runnable requireFree, String free, Supplier<String> running) {
        try {
            requireFree.run();
            return free;
        } catch (Problem taken) {
            try {
                return running.get();
            } catch (Problem somethingElse) {
                throw taken;
            }
        }
    }
}
