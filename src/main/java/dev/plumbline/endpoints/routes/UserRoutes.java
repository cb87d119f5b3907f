package dev.plumbline.endpoints.routes;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.PropertiesSource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Runs the YAML routes in the folder {@code plumbline.routes}. They have a Camel context of their own, so that no id,
 * endpoint or error handler of theirs can touch Plumbline's routes. A file with a mistake is left out, and health names it.
 */
@Component("userRoutes")
@Order(2)
public class UserRoutes implements ApplicationRunner, HealthIndicator {
    public static final String SETTING = "plumbline.routes";

    private static final Logger LOG = LoggerFactory.getLogger(UserRoutes.class);

    private final List<Path> files;
    private final Environment environment;
    private final RouteEndpoint endpoint;
    private final Cluster cluster;
    private final Map<String, String> states = new ConcurrentSkipListMap<>();
    private volatile @Nullable DefaultCamelContext context;

    UserRoutes(Environment environment, RouteEndpoint endpoint, Cluster cluster) {
        this.files = files(environment);
        this.environment = environment;
        this.endpoint = endpoint;
        this.cluster = cluster;
    }

    /** The YAML files of the folder, or why it cannot be read. */
    public static List<Path> files(Environment environment) {
        String folder = environment.getProperty(SETTING, "");
        if (folder.isBlank()) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(Path.of(folder))) {
            return all.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Problem.setup(
                    SETTING + " is " + folder + ", but must be a folder of Camel YAML files that can be read.");
        }
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        if (files.isEmpty()) {
            return;
        }
        DefaultCamelContext camel = newContext();
        context = camel;
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.resolveResource(camel, "classpath:user-endpoints.yaml"));
        camel.start();
        Set<String> contract = camel.getRoutes().stream().map(Route::getId).collect(toSet());
        files.forEach(file -> states.put(file.getFileName().toString(), load(file, camel, contract)));
    }

    private DefaultCamelContext newContext() {
        DefaultCamelContext camel = new DefaultCamelContext(false);
        camel.disableJMX();
        camel.getCamelContextExtension().setName("user-routes");
        camel.getShutdownStrategy().setTimeout(10);
        camel.getGlobalOptions()
                .put(Exchange.LOG_EIP_NAME, "dev.plumbline.routes.${routeId}"); // or a log step would not show
        camel.getRegistry().bind("plumbline", endpoint);
        camel.getPropertiesComponent().addPropertiesSource(new PropertiesSource() {
            @Override
            public String getName() {
                return "settings";
            }

            @Override
            public @Nullable String getProperty(String name) {
                return environment.getProperty(name);
            }
        });
        camel.getComponent("direct", DirectComponent.class).setTimeout(5000);
        KafkaComponent ours = new KafkaComponent();
        ours.getConfiguration().setBrokers(cluster.address());
        ours.getConfiguration().setAdditionalProperties(cluster.clients().properties());
        camel.addComponent("kafka", ours);
        return camel;
    }

    /** Says how it went. */
    private static String load(Path file, DefaultCamelContext camel, Set<String> contract) {
        List<RouteDefinition> before = List.copyOf(camel.getRouteDefinitions());
        try {
            String yaml = Texts.ofFile(Files.readAllBytes(file));
            requireContract(yaml, contract, before);
            PluginHelper.getRoutesLoader(camel)
                    .loadRoutes(ResourceHelper.fromString(
                            "file:" + file.getFileName().toString().replaceFirst("\\.\\w+$", ".yaml"), yaml));
            List<String> started = camel.getRouteDefinitions().stream()
                    .filter(route -> !before.contains(route))
                    .map(RouteDefinition::getRouteId)
                    .toList();
            LOG.info("The routes {} of {} are running", started, file);
            return "started: " + String.join(", ", started);
        } catch (Exception | LinkageError e) {
            String why = explain(e);
            LOG.error("The routes of {} were left out: {}", file, why);
            try {
                camel.removeRouteDefinitions(camel.getRouteDefinitions().stream()
                        .filter(route -> !before.contains(route))
                        .toList());
            } catch (Exception stuck) {
                LOG.warn("Some routes of {} could not be stopped: {}", file, Problem.rootMessage(stuck));
            }
            return "failed: " + why;
        }
    }

    /** Camel would find a misspelt endpoint only when a message is sent to it, and would replace a route whose id is used again. */
    private static void requireContract(String yaml, Set<String> contract, List<RouteDefinition> loaded) {
        String uncommented = yaml.replaceAll("(?m)^\\s*#.*", "");
        Pattern.compile("direct:(plumbline-[\\w-]*)")
                .matcher(uncommented)
                .results()
                .filter(endpoint -> !contract.contains(endpoint.group(1)))
                .findFirst()
                .ifPresent(endpoint -> {
                    throw Problem.setup("There is no " + endpoint.group() + ". After direct: comes one of "
                            + String.join(", ", new TreeSet<>(contract)) + ".");
                });
        for (RouteDefinition route : loaded) {
            if (Pattern.compile("\\bid: *[\"']?" + Pattern.quote(route.getRouteId()) + "(?![\\w.-])")
                    .matcher(uncommented)
                    .find()) {
                throw Problem.setup("Another route has the id " + route.getRouteId() + ".");
            }
        }
    }

    /** The outer failures quote whole routes, whose addresses may hold secrets. */
    private static String explain(Throwable failure) {
        String place = Problem.causes(failure).stream()
                .flatMap(cause -> Pattern.compile("line (\\d+), column")
                        .matcher(String.valueOf(cause.getMessage()))
                        .results())
                .reduce((outer, inner) -> inner)
                .map(line -> "Line " + line.group(1) + ": ")
                .orElse("");
        String root = Problem.rootMessage(failure);
        Matcher component =
                Pattern.compile("No endpoint could be found for: ([\\w+-]+)").matcher(root);
        return place
                + (component.find()
                        ? "Camel's component " + component.group(1)
                                + " is not installed. Put its jars in the folder that PLUMBLINE_JARS names."
                        : Markup.oneLine(root.replaceAll("(?m)^ in .*, line \\d+.*\\R.*\\R *\\^", ";")
                                        .replaceAll("(\\w+://[^?\\s]*)\\?\\S+", "$1"))
                                .replaceFirst(" ?;$", ""));
    }

    @Override
    public Health health() {
        return Health.up()
                .withDetail("degraded", states.values().stream().anyMatch(state -> state.startsWith("failed")))
                .withDetail("files", states)
                .build();
    }

    /** Before Plumbline's own routes stop, which these call. */
    @EventListener(ContextClosedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void stop() {
        Optional.ofNullable(context).ifPresent(DefaultCamelContext::stop);
    }
}
