package dev.plumbline.documents.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A build's first server saves its classes as it stops. SharePoint's bring those of a signed jar. */
@Tag("full")
class FirstStopTest {
    private static final int ENDED_BY_SIGTERM = 143;

    @Test
    void aServerThatHasSignedInToSharePointSavesItsClassesWithoutACrash() throws Exception {
        Path home = Samples.folder();
        Path log = home.resolve("serve.log");
        Programs.output("", Map.of("TO", home.toString()), "sh", "-c", """
                mkdir "$TO/lib" "$TO/lib/dependencies" "$TO/corpus" && cp plumbline "$TO" && jar cf "$TO/lib/plumbline.jar" -C target/classes . &&
                tr : '\\n' < target/classpath | xargs -I{} ln -s {} "$TO/lib/dependencies"
                """);
        try (ScriptedSharePoint sharePoint = new ScriptedSharePoint()) {
            Files.writeString(
                    home.resolve("plumbline.properties"),
                    (sharePoint.settings("hr") + "models.enabled=false\nhttp.port=0\nkafka.port=0")
                            .replaceAll("(?m)^", "plumbline."));
            Process server = new ProcessBuilder("./plumbline", "serve")
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> !server.isAlive()
                                || (Files.readString(log).contains("is ready")
                                        && sharePoint.calls.toString().contains("delta")));
            } finally {
                Programs.stop(server, log);
            }
            assertThat(server.exitValue()).as(Files.readString(log)).isEqualTo(ENDED_BY_SIGTERM);
            assertThat(home.resolve("lib/plumbline.jsa")).exists();
        }
    }
}
