package dev.plumbline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test starts a process, since that is the only way to give one an environment. The command reads the settings and does little else. */
class EnvironmentTest {
    private static String errorOf(Map<String, String> environment) throws Exception {
        return Programs.plumbline(
                        environment,
                        "backup",
                        "copy.db",
                        "--data",
                        Samples.folder().toString())
                .err();
    }

    @Test
    void everyMisspeltVariableIsNamed() throws Exception {
        List<String> wrong = List.of(
                "PLUMBLINE_SOURCES_HB_GROUP",
                "PLUMBLINE_SOURCE_HB_GROUPS",
                "PLUMBLINE_SOURCES_H_B_GROUPS",
                "PLUMBLINE_CORPUS_FOLDERS_HR_GROUP",
                "PLUMBLINE_HTTP_KEYS_BOT_TAG",
                "PLUMBLINE_OIDC_ISUER");
        Map<String, String> environment = new HashMap<>(
                Map.of("PLUMBLINE_SOURCES_HB_TYPE", "git", "PLUMBLINE_SOURCES_HB_URL", "file:///handbook"));
        wrong.forEach(name -> environment.put(name, "hush"));

        assertThat(errorOf(environment))
                .contains("Unknown setting")
                .contains(wrong)
                .doesNotContain("HB_TYPE", "hush");
    }

    @Test
    void everySpellingOfASettingAndTheVariablesOfKubernetesPass() throws Exception {
        Path file = Samples.folder().resolve("settings");
        Samples.write(file, "plumbline.sources.my-wiki.type=site\nplumbline.sources.my-wiki.url=https://wiki.example");
        Map<String, String> environment = new HashMap<>(Map.of("PLUMBLINE_SETTINGS", file.toString()));
        """
        SOURCES_MY_WIKI_GROUPS=hr SOURCES_HB_TYPE=s3 SOURCES_HB_ACCESS_KEY=a SOURCES_HB_SECRETKEY=b CORPUS_URLS_0=https://a.example
        CORPUS_FOLDERS_HR_GROUPS=hr DATA_DIR=shadowed DATABASE_URL= KAFKA_REPLICAS= KAFKA_PROPERTIES_SECURITY_PROTOCOL=SSL HTTP_KEYS_BOT_ROLES=ask
        LLM_ROLES_JUDGE_BASE_URL=http://a.example LLM_FALLBACK_MODEL=m OIDC_ROLES_ADMIN=it OIDC_REQUIRE_HD=a.example ANSWER_MAX_REWRITES=1
        API_KEY=k HOME=. ROUTES=mine SERVICE_HOST=h SERVICE_PORT=80 SERVICE_PORT_HTTP=80 PORT=tcp://h:80 PORT_80_TCP=tcp://h:80 PORT_80_TCP_ADDR=h
        KAFKA_SERVICE_HOST=h KAFKA_PORT=tcp://h:9092 KAFKA_PORT_9092_TCP_PROTO=tcp""".lines()
                .flatMap(line -> Stream.of(line.split(" ")))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> environment.put("PLUMBLINE_" + pair[0], pair[1]));

        assertThat(errorOf(environment)).contains("There is no plumbline.db");
    }

    @Test
    void aVariablesNameInTheSettingsFileIsRefused() throws Exception {
        Path file = Samples.folder().resolve("settings");
        Samples.write(file, "PLUMBLINE_SOURCES_HB_GROUPS=hr");
        assertThat(errorOf(Map.of("PLUMBLINE_SETTINGS", file.toString())))
                .contains("Unknown setting PLUMBLINE_SOURCES_HB_GROUPS");
    }

    @ParameterizedTest
    @CsvSource({
        "plumbline.models.profile, accurate, Remove plumbline.models.profile",
        "plumbline.models.extractor, owner/model, Remove the setting"
    })
    void aSettingThatIsGoneStopsTheStartWithItsUpgradeStep(String name, String value, String step) {
        assertThatThrownBy(() -> Launch.environment(Map.of(name, value))).hasMessageContaining(step);
    }
}
