package dev.plumbline.app;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.audit.ObservationSettings;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.DatabaseSettings;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.kafka.KafkaSettings;
import dev.plumbline.endpoints.slack.SlackSettings;
import dev.plumbline.findings.FindingSettings;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.llm.LlmSettings;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.privacy.PrivacySettings;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.telemetry.TelemetrySettings;
import dev.plumbline.websearch.WebSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;

/** Refuses a name under {@code plumbline} that is no setting, since a misspelt "groups" would leave documents open. */
final class KnownSettings {
    private static final Map<String, Bindable<?>> GROUPS = groups(
            AnswerSettings.class,
            AuditSettings.class,
            CheckSettings.class,
            CorpusSettings.class,
            DataSettings.class,
            DatabaseSettings.class,
            FindingSettings.class,
            HttpSettings.class,
            IndexSettings.class,
            KafkaSettings.class,
            LlmSettings.class,
            ModelSettings.class,
            ObservationSettings.class,
            OidcSettings.class,
            PrivacySettings.class,
            SlackSettings.class,
            TelemetrySettings.class,
            WebSettings.class);

    private static final Pattern OURS = Pattern.compile("(?i)plumbline[._].*");

    /** The launcher's and the commands' own variables, and the settings that are in no group. */
    private static final Pattern UNGROUPED =
            Pattern.compile("PLUMBLINE_(?:HOME|JARS|DEBUG|API_KEY)|(?i:plumbline[._](?:settings|routes))");

    /** Kubernetes gives every pod these for each service, such as one named plumbline or plumbline-kafka. */
    private static final Pattern OF_A_SERVICE = Pattern.compile(
            "\\w+_(?:SERVICE_HOST|SERVICE_PORT(?:_\\w+)?|PORT_\\d+_(?:TCP|UDP|SCTP)(?:_(?:PROTO|PORT|ADDR))?)");

    private KnownSettings() {}

    private static Map<String, Bindable<?>> groups(Class<?>... records) {
        Map<String, Bindable<?>> groups =
                new TreeMap<>(Map.of("plumbline.sources", Bindable.mapOf(String.class, Source.class)));
        Stream.of(records)
                .forEach(type -> groups.put(
                        type.getAnnotation(ConfigurationProperties.class).prefix(), Bindable.of(type)));
        return groups;
    }

    /** True for a service's NAME_PORT, which holds an address. That of a service named plumbline-kafka would pass for the setting. */
    static boolean isServiceAddress(String name, Object value) {
        return name.matches("PLUMBLINE_(?:\\w+_)?PORT") && value.toString().matches("(?:tcp|udp|sctp)://.+");
    }

    private static void requireNoRetired(Binder settings) {
        if (settings.bind("plumbline.models.extractor", String.class).isBound()) {
            throw Problem.setup("plumbline.models.extractor is gone with the model that it named. Remove the setting.");
        }
        if (settings.bind("plumbline.models.profile", String.class)
                .orElse("")
                .strip()
                .equalsIgnoreCase("accurate")) {
            throw Problem.setup(
                    "The profile \"accurate\" is gone. Remove plumbline.models.profile. To keep its large reader for answering with no LLM, set plumbline.models.reader=google/flan-t5-large.");
        }
    }

    static void require(ConfigurableEnvironment environment) {
        requireNoRetired(Binder.get(environment));
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof MapPropertySource map) {
                List<String> names = Stream.of(map.getPropertyNames())
                        .filter(OURS.asMatchPredicate()
                                .and(UNGROUPED.asMatchPredicate().negate()))
                        .sorted()
                        .toList();
                // Spring refuses an unknown name within a group itself, but not one from the environment or from -D.
                if (source.getName().matches("system(?:Environment|Properties)")) {
                    requireBound(
                            names.stream()
                                    .filter(OF_A_SERVICE.asMatchPredicate().negate())
                                    .toList(),
                            source,
                            environment);
                } else {
                    names.forEach(KnownSettings::requireGroup);
                }
            }
        }
    }

    private static void requireGroup(String name) {
        if (GROUPS.keySet().stream().noneMatch(group -> name.startsWith(group + "."))) {
            throw Problem.setup("Unknown setting " + name + ". A name is plumbline. and then one of "
                    + String.join(", ", GROUPS.keySet()).replace("plumbline.", "")
                    + "; docs/settings.md lists them all.");
        }
    }

    /** Binds every group with this source first, and sees which of its names are used. */
    private static void requireBound(
            List<String> names, PropertySource<?> source, ConfigurableEnvironment environment) {
        if (names.isEmpty()) {
            return;
        }
        Set<String> unused = new TreeSet<>(names);
        BindHandler noting = new BindHandler() {
            @Override
            public void onFinish(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, @Nullable Object result) {
                note(context.getConfigurationProperty());
            }

            @Override
            public @Nullable Object onFailure(
                    ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) {
                note(context.getConfigurationProperty()); // a wrong value is reported where it is used
                return null;
            }

            private void note(@Nullable ConfigurationProperty property) {
                if (property != null
                        && property.getOrigin() instanceof PropertySourceOrigin origin
                        && origin.getPropertySource().equals(source)) {
                    unused.remove(origin.getPropertyName());
                }
            }
        };
        Binder binder = new Binder(ConfigurationPropertySources.from(
                Stream.concat(Stream.<PropertySource<?>>of(source), environment.getPropertySources().stream())
                        .distinct()
                        .toList()));
        GROUPS.forEach((prefix, group) -> binder.bind(prefix, group, noting));
        if (!unused.isEmpty()) {
            throw Problem.setup("Unknown setting " + String.join(", ", unused)
                    + " in the environment. docs/settings.md lists the settings.");
        }
    }
}
