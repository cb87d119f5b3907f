package dev.plumbline.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class ModelFinderTest {
    private static final String COMMIT = "a".repeat(40);

    @TempDir
    Path folder;

    private ModelFinder finder(String hub, String setting) {
        return new ModelFinder(
                Samples.modelSettings("dir=" + folder.resolve("cache"), setting),
                new MockEnvironment().withProperty("HF_ENDPOINT", hub),
                Samples.HTTP);
    }

    private static LoopbackServer hub(Map<String, String> files) {
        return new LoopbackServer(exchange -> {
            String file = files.get(exchange.getRequestURI().getPath().replaceFirst("^/owner/name/resolve/\\w+/", ""));
            if (file == null) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().add("X-Repo-Commit", COMMIT);
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.getResponseHeaders().add("Content-Length", String.valueOf(file.length()));
            LoopbackServer.send(exchange, 200, head ? new byte[0] : file.getBytes(UTF_8));
        });
    }

    @Test
    void aNameIsDescribedByItsOwnFilesAndPinnedToItsCommit() throws IOException {
        Manifest first;
        String address;
        try (LoopbackServer hub = hub(Map.of(
                "tokenizer.json",
                "{}",
                "onnx/model.onnx",
                "weights",
                "config.json",
                "{\"model_type\": \"bert\"}",
                "1_Pooling/config.json",
                "{\"pooling_mode_cls_token\": true, \"pooling_mode_mean_tokens\": false}",
                "sentence_bert_config.json",
                "{\"max_seq_length\": 128}",
                "config_sentence_transformers.json",
                "{\"prompts\": {\"query\": \"q: \"}}"))) {
            address = hub.url();
            first = finder(address, "embedder=owner/name")
                    .find(ModelRole.EMBEDDER)
                    .manifest();
            assertThatThrownBy(() -> finder(hub.url(), "embedder=owner/other").find(ModelRole.EMBEDDER))
                    .hasMessageContaining("no folder owner/other");
        }
        assertThat(first.revision()).isEqualTo(COMMIT);
        assertThat(first.window()).isEqualTo(128);
        assertThat(first.pooling()).isEqualTo(Manifest.Pooling.CLS);
        assertThat(first.prefixes()).isEqualTo(new Manifest.Prefixes("q: ", ""));
        assertThat(finder(address, "embedder=owner/name")
                        .find(ModelRole.EMBEDDER)
                        .manifest())
                .as("with the hub gone")
                .isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"window": 128}                       | "name"
        {"name": "no such folder"}            | a Hugging Face name such as owner/model
        {"name": "a/b", "kind": "reader"}     | kind must be embedder
        {"name": "a/b", "prefix": "query: "}  | prefix
        {"name": "a/b", "window": 5}          | window
        {"name": "a/b", "revision": "../up"}  | a branch, a tag or a commit
        {"name": "a/b", "calibration": {}}    | Remove its "calibration"
        not JSON                              | not a usable manifest
        """)
    void aWrongManifestIsRefusedBeforeAnythingIsDownloaded(String manifest, String message) {
        Samples.write(folder.resolve("m.json"), manifest);
        assertThatThrownBy(() -> finder("", "embedder=" + folder.resolve("m.json")))
                .hasMessageContainingAll("plumbline.models.embedder", message);
    }
}
