package dev.plumbline.app;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** The file that {@code calibrate --apply} writes and every command reads. Any other source of a setting wins over it. */
public record SettingsFile(Path path, ConfigurableEnvironment environment) {
    static final String SETTING = "plumbline.settings";
    private static final String SOURCE = "settings file";

    public static SettingsFile of(ConfigurableEnvironment environment) {
        return new SettingsFile(
                Path.of(environment.getProperty(SETTING, "plumbline.properties"))
                        .toAbsolutePath(),
                environment);
    }

    /** A server must not start without the restrictions that the file was meant to hold. Other commands may be about to write it. */
    void requireIfNamed() {
        if (environment.containsProperty(SETTING) && Files.notExists(path)) {
            throw Problem.setup(SETTING + " names " + path + ", which does not exist.");
        }
    }

    void load() {
        if (!Files.notExists(path)) {
            environment.getPropertySources().addLast(new MapPropertySource(SOURCE, DotEnv.read(path)));
        }
    }

    /** Sets one line, leaves the others, and says what was done. */
    public String put(String name, String value) {
        Stream<String> others = Files.exists(path)
                ? Texts.ofFile(Disk.read(path))
                        .lines()
                        .filter(line -> !line.matches("\\s*" + Pattern.quote(name) + "\\s*=.*"))
                : Stream.of("# Read by every plumbline command. A flag, the environment and .env win over it.");
        Disk.write(path, Stream.concat(others, Stream.of(name + "=" + value)).collect(joining("\n", "", "\n")));
        environment.getPropertySources().remove(SOURCE);
        return "Saved " + name + "=" + value + " in " + path + ". Restart a running server to use it."
                + (environment.containsProperty(name)
                        ? " It is also set by a flag, the environment or .env, which wins: remove it there."
                        : "");
    }
}
