package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Ports;
import dev.plumbline.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs outside programs. One that is not installed fails the test. */
public final class Programs {
    private Programs() {}

    public record Finished(int status, String out, String err) {}

    public static Finished run(String input, Map<String, String> environment, String... command) throws Exception {
        Path folder = Samples.folder();
        Samples.write(folder.resolve("in"), input);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(folder.resolve("in").toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as(String.join(" ", command))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Finished(
                process.exitValue(),
                Files.readString(folder.resolve("out")),
                new String(Files.readAllBytes(folder.resolve("err")), UTF_8));
    }

    public static String output(String input, Map<String, String> environment, String... command) throws Exception {
        Finished finished = run(input, environment, command);
        assertThat(finished.status()).as(finished.err()).isZero();
        return finished.out();
    }

    /** Sends SIGTERM to a server that the launcher started. Its service has a minute to stop. A build's first server
     * then saves its classes, which alone can take that long on a busy machine. */
    public static void stop(Process server, Path log) throws Exception {
        server.destroy();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(Files.readString(log))
                            .matches(
                                    text -> !server.isAlive() || text.contains("Saving the loaded classes"),
                                    "the service has stopped"));
            assertThat(server.waitFor(10, TimeUnit.MINUTES))
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            server.destroyForcibly();
        }
    }

    public static int freePort() {
        return Ports.require("127.0.0.1", 0, "a test", "");
    }

    /** A command of Plumbline's in a process of its own. */
    public static Finished plumbline(Map<String, String> environment, String... arguments) throws Exception {
        return run(
                "",
                environment,
                Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "-XX:TieredStopAtLevel=1",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        Main.class.getName()),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
