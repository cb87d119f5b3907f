package dev.plumbline.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class ComposeTest {
    /** Without it, a container would start without the groups and thresholds that the same checkout serves with. */
    @Test
    void theContainerReadsTheSettingsFileBesideTheComposeFile() throws IOException {
        JsonNode compose =
                Json.MAPPER.valueToTree(new Yaml().<Object>load(Files.readString(Path.of("docker-compose.yml"))));
        assertThat(compose.at("/services/plumbline/volumes"))
                .map(JsonNode::asText)
                .contains(".:/settings:ro");
        assertThat(Path.of("Dockerfile"))
                .content()
                .contains("ln -s /settings/plumbline.properties /plumbline.properties");
    }
}
