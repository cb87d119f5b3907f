package dev.plumbline.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** What the Helm on the PATH makes of the chart. */
@Tag("full")
class HelmChartTest {
    /** The manifests, or the reason for refusing the values. */
    private static String rendered(String values) throws Exception {
        return Programs.output(values, Map.of(), "sh", "-c", "helm template ask helm/plumbline --values - 2>&1; true");
    }

    @Test
    void theSettingsReachTheServerAsTheyWereWritten(@TempDir Path folder) throws Exception {
        String manifests = rendered("""
                settings:
                  http.rate: 2000000
                  privacy: {mask: false, patterns: {staff: 'EMP-\\d{6} # "x"'}}
                  oidc: {roles: {admin: ["Sales, North", it]}}
                """);
        String file = Streams.stream(new Yaml().loadAll(manifests))
                .map(each -> Json.MAPPER
                        .<JsonNode>valueToTree(each)
                        .at("/data/plumbline.properties")
                        .asText())
                .collect(joining());

        assertThat(DotEnv.read(Files.writeString(folder.resolve("plumbline.properties"), file)))
                .isEqualTo(Map.of(
                        "plumbline.http.rate", "2000000",
                        "plumbline.privacy.mask", "false",
                        "plumbline.privacy.patterns.staff", "EMP-\\d{6} # \"x\"",
                        "plumbline.oidc.roles.admin[0]", "Sales, North",
                        "plumbline.oidc.roles.admin[1]", "it"));
    }

    @Test
    void aSecretAmongTheSettingsAndReplicasThatShareNothingAreRefused() throws Exception {
        assertThat(rendered("settings: {database: {password: hunter2}}"))
                .contains("as PLUMBLINE_DATABASE_PASSWORD")
                .doesNotContain("hunter2");
        assertThat(rendered("{replicas: 2, settings: {database.url: 'postgresql://db/p'}}"))
                .contains("need settings.kafka.bootstrap-servers");
        assertThat(rendered(Files.readString(Path.of("examples/helm-values.yaml"))))
                .contains("replicas: 3", "secretRef");
    }
}
