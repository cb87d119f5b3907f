package dev.plumbline.app;

import dev.plumbline.base.Problem;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Reads a {@code .env} file. A line may name a setting as an environment variable would, or as a flag would. */
final class DotEnv {
    private static final Pattern LINE = Pattern.compile(
            "(?:export\\s+)?([\\w.\\[\\]-]+)\\s*=(?:\\s+#.*|\\s*(?:\"(.*)\"|'(.*)'|(.*?))(?:\\s+#.*)?)");

    private DotEnv() {}

    /** Adds the file's settings, if there is such a file, below those of the real environment, and drops Kubernetes' service addresses. */
    static void load(Path file, ConfigurableEnvironment environment) {
        Map<String, Object> variables = new HashMap<>();
        Map<String, Object> properties = new HashMap<>();
        if (Files.isRegularFile(file)) {
            read(file).forEach((name, value) -> (name.contains(".") ? properties : variables).put(name, value));
        }
        // Only in the source of this name does Spring take PLUMBLINE_LLM_BASE_URL for a known setting.
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        variables.putAll(environment.getSystemEnvironment());
        variables
                .entrySet()
                .removeIf(variable -> KnownSettings.isServiceAddress(variable.getKey(), variable.getValue()));
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        environment.getPropertySources().addLast(new MapPropertySource("dotenv", properties));
    }

    /** The values of a file of NAME=value lines. */
    static Map<String, Object> read(Path file) {
        Map<String, Object> values = new HashMap<>();
        List<String> lines;
        try {
            lines = Texts.ofFile(Files.readAllBytes(file))
                    .lines()
                    .map(String::strip)
                    .toList();
        } catch (IOException e) {
            throw new Problem(Problem.Kind.SETUP, file.toAbsolutePath() + " cannot be read. Check its permissions.", e);
        }
        for (int i = 0; i < lines.size(); i++) {
            Matcher line = LINE.matcher(lines.get(i));
            if (line.matches()) {
                String value = Stream.of(line.group(2), line.group(3), line.group(4))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse("");
                if (!value.isEmpty()) {
                    values.put(line.group(1), value);
                }
            } else if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                throw Problem.setup("Line " + (i + 1) + " of " + file.toAbsolutePath()
                        + " is not NAME=value. Correct it, or start it with #.");
            }
        }
        return values;
    }
}
