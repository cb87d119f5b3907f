package dev.plumbline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.DataFolder;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.Database;
import dev.plumbline.db.DatabaseSettings;
import dev.plumbline.llm.LlmSettings;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Each mistake ends the start with one line that names the cause and the fix. */
class StartTest {
    @TempDir
    Path folder;

    private String failure(String... flags) {
        String error = Command.run(
                        "serve",
                        "--plumbline.data.dir=" + folder,
                        "--plumbline.http.port=0",
                        "--plumbline.kafka.port=0",
                        "--plumbline.models.enabled=false",
                        List.of(flags))
                .exited(2)
                .err();
        assertThat(error).hasLineCount(1).doesNotContain("Exception");
        return error;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --corpus=/no/such/folder                 | does not exist. Point --corpus
            --llm=grok                               | "grok", but must be one of none, groq, openai, anthropic, gemini, ollama
            --plumbline.answer.mode=fast             | must be one of gate, observe
            --plumbline.answer.max-rewrites=many     | must be a whole number
            --plumbline.answer.max-rewrites=-1       | plumbline.answer.max-rewrites is -1, but must be
            --plumbline.answer.max-rewrite=1         | Unknown setting plumbline.answer.max-rewrite
            --plumbline.awnser.mode=gate             | Unknown setting plumbline.awnser.mode
            --plumbline.llm.roles.boss.model=x       | boss
            --plumbline.llm.roles.judge.provider=xyz | must be one of none, groq
            --plumbline.answer.domain=HR             | needs an LLM
            --plumbline.kafka.bootstrap-servers=here | must be host:port
            --plumbline.http.address=0.0.0.0         | with no API key
            --plumbline.http.keys.bot.secret=short   | at least 16 characters
            --plumbline.database.url=mysql://a/b     | must be like postgresql://
            --plumbline.settings=/no/such/file       | /no/such/file, which does not exist
            --port=abc                               | --port
            --verbose                                | Unknown argument --verbose
            """)
    void aWrongSetting(String flag, String message) {
        assertThat(failure(flag)).contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--port", "--kafka-port"})
    void aBusyPort(String flag) throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failure(flag + "=" + busy.getLocalPort()))
                    .contains("Port " + busy.getLocalPort(), "with " + flag);
        }
    }

    @Test
    void aDataFolderInUse() throws IOException {
        try (DataFolder taken = new DataFolder(new DataSettings(folder.toString()))) {
            assertThat(failure()).contains("Another Plumbline", taken.root().toString());
        }
    }

    @Test
    void dataFromANewerRelease() throws IOException {
        try (DataFolder data = new DataFolder(new DataSettings(folder.toString()));
                var database = new Database().dataSource(data, new DatabaseSettings(null, null, null))) {
            JdbcClient.create(database)
                    .sql(
                            "INSERT INTO flyway_schema_history VALUES (99, '99', 'x', 'SQL', 'V99__x.sql', 1, '', '2030-01-01 00:00:00.000', 1, 1)")
                    .update();
        }
        assertThat(failure()).contains("newer Plumbline");
    }

    @Test
    void dotEnvTakesBothSpellingsQuotesAndComments() {
        Samples.write(
                folder.resolve(".env"),
                "\uFEFF# LLM\r\nexport PLUMBLINE_LLM_BASE_URL='http://a/#b' # where\r\nplumbline.llm.model = small\r\nplumbline.llm.api-key= # none yet\r\n\r\n");
        ConfigurableEnvironment environment = new StandardEnvironment();
        DotEnv.load(folder.resolve(".env"), environment);
        LlmSettings settings = Binder.get(environment)
                .bindOrCreate(
                        "plumbline.llm",
                        Bindable.of(LlmSettings.class),
                        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
        assertThat(settings.baseUrl()).isEqualTo("http://a/#b");
        assertThat(settings.model()).isEqualTo("small");
        assertThat(settings.apiKey()).isNull();

        Samples.write(folder.resolve(".env"), "A=1\nnonsense");
        assertThatThrownBy(() -> DotEnv.load(folder.resolve(".env"), environment))
                .hasMessageContaining("Line 2");
    }
}
