package dev.plumbline.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;

/**
 * Makes docs/settings.md from the settings records. A meaning is the component's Javadoc, whose last sentence may be
 * "Default: …" where the annotation does not tell it.
 */
class SettingsDocTest {
    private static final Path PAGE = Path.of("docs/settings.md");
    private static final String COMMAND = "mvn test -Dtest=SettingsDocTest -Dsettings.write";

    @Test
    void thePageIsWhatTheRecordsSay() throws Exception {
        String page = Files.readString(PAGE);
        StringBuilder wanted = new StringBuilder(page.substring(0, page.indexOf("-->\n") + "-->\n".length()));
        for (Map.Entry<String, Class<?>> group : groups().entrySet()) {
            wanted.append(section(group.getKey(), group.getValue()));
        }
        if (Boolean.getBoolean("settings.write")) {
            Files.writeString(PAGE, wanted);
        }
        assertThat(PAGE).as("To renew it, run " + COMMAND).hasContent(wanted.toString());
    }

    private static Map<String, Class<?>> groups() throws ClassNotFoundException {
        Map<String, Class<?>> groups = new TreeMap<>(Map.of("sources.NAME", Source.class));
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class));
        for (var found : scanner.findCandidateComponents("dev.plumbline")) {
            Class<?> type = Class.forName(found.getBeanClassName());
            groups.put(
                    type.getAnnotation(ConfigurationProperties.class).prefix().replace("plumbline.", ""), type);
        }
        return groups;
    }

    private static String section(String prefix, Class<?> type) throws IOException {
        String source = Files.readString(Path.of("src/main/java", type.getName().replace('.', '/') + ".java"));
        List<String> parts = List.of(source.substring(source.indexOf("/**") + 3, source.indexOf("*/"))
                .replaceAll("(?:\\n \\*? *)+", " ")
                .replaceAll("\\{@code ((?:[^{}]|\\{[^{}]*})*)}", "`$1`")
                .split("@param "));
        return "\n## %s\n\n%s\n\n| Setting | Default | Meaning |\n|---|---|---|\n%s"
                .formatted(
                        prefix.replace(".NAME", ""),
                        parts.get(0).strip(),
                        Stream.of(type.getDeclaredConstructors()[0].getParameters())
                                .map(setting -> row(prefix, setting, parts))
                                .collect(joining()));
    }

    private static String row(String prefix, Parameter setting, List<String> javadoc) {
        String name =
                prefix + "." + setting.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
        String[] told = javadoc.stream()
                .filter(part -> part.startsWith(setting.getName() + " "))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " has no @param"))
                .substring(setting.getName().length())
                .strip()
                .split(" Default: ", 2);
        DefaultValue annotated = setting.getAnnotation(DefaultValue.class);
        String value = annotated == null ? "" : String.join(",", annotated.value());
        String usual = told.length == 2 ? told[1].replaceFirst("\\.$", "") : value.isEmpty() ? "" : "`" + value + "`";
        assertThat(usual).as("the default of " + name).contains(value);
        return "| `%s` | %s | %s |\n".formatted(name, usual, told[0]);
    }
}
