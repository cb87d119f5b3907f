package dev.plumbline.models.hub;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Profile;
import dev.plumbline.text.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Derives a manifest from the files that a model's publisher wrote. */
final class ModelFolder {
    static final String TOKENIZER = "tokenizer.json";

    /** In the order of preference. */
    static final List<String> WEIGHTS = List.of("model.onnx", "onnx/model.onnx", "model.safetensors");

    /** Beside an ONNX file, this ending names the weights that did not fit into it. */
    static final String EXTERNAL_DATA = "_data";

    static final List<String> CONFIGS = List.of(
            "config.json",
            "modules.json",
            "1_Pooling/config.json",
            "sentence_bert_config.json",
            "config_sentence_transformers.json");

    private static final int LONGEST_WINDOW = 512;

    /** A model with fewer tokens is taken to read English alone. */
    private static final int LEAST_MULTILINGUAL_VOCABULARY = 100_000;

    private ModelFolder() {}

    static Optional<String> weights(Path folder) {
        return WEIGHTS.stream()
                .filter(file -> Files.isRegularFile(folder.resolve(file)))
                .findFirst();
    }

    /** A folder with no config.json is taken to hold a model like the role's default. */
    static Manifest describe(ModelRole role, String name, @Nullable String commit, Path folder, String weights)
            throws IOException {
        List<Manifest.Asset> files = new ArrayList<>();
        for (String file : List.of(weights, weights + EXTERNAL_DATA, TOKENIZER)) {
            Path path = folder.resolve(file);
            if (Files.isRegularFile(path)) {
                files.add(new Manifest.Asset(file, Files.size(path), Hashes.ofFile(path)));
            }
        }
        Manifest usual = Profile.LIGHT.manifest(role);
        JsonNode config = read(folder, "config.json");
        JsonNode prompts = read(folder, "config_sentence_transformers.json").path("prompts");
        int window = read(folder, "sentence_bert_config.json")
                .path("max_seq_length")
                .asInt(config.path("max_position_embeddings").asInt(LONGEST_WINDOW));
        return new Manifest(
                role,
                name,
                commit != null ? commit : Hashes.ofParts(Json.write(files)),
                files,
                config.isMissingNode() ? usual.architecture() : architecture(config),
                config.isMissingNode() ? usual.labels() : labels(config),
                Math.min(window, LONGEST_WINDOW),
                role == ModelRole.EMBEDDER ? pooling(folder) : usual.pooling(),
                new Manifest.Prefixes(
                        prompts.path("query").asText(""),
                        prompts.path("passage").asText(prompts.path("document").asText(""))),
                false,
                config.path("vocab_size").asInt() < LEAST_MULTILINGUAL_VOCABULARY
                        ? List.of(Language.ENGLISH.code)
                        : List.of());
    }

    private static List<String> labels(JsonNode config) {
        JsonNode labels = config.path("id2label");
        return IntStream.range(0, labels.size())
                .mapToObj(id -> labels.path(String.valueOf(id)).asText())
                .toList();
    }

    /** A variant whose arithmetic our graphs do not have gets a type that none of them takes. */
    private static Manifest.Architecture architecture(JsonNode config) {
        String type = config.path("model_type").asText("unknown");
        boolean usual = switch (type) {
            case "t5" ->
                config.path("feed_forward_proj").asText().equals("gated-gelu")
                        && !config.path("tie_word_embeddings").asBoolean(true);
            case "deberta-v2" ->
                config.path("position_buckets").asInt() == 256
                        && config.path("share_att_key").asBoolean()
                        && config.path("conv_kernel_size").asInt() == 0
                        && !config.path("position_biased_input").asBoolean(true);
            default ->
                config.path("hidden_act").asText("gelu").equals("gelu")
                        && config.path("position_embedding_type")
                                .asText("absolute")
                                .equals("absolute");
        };
        return new Manifest.Architecture(
                usual ? type : "a variant of " + type,
                config.path("num_attention_heads")
                        .asInt(config.path("num_heads").asInt()),
                config.path("layer_norm_eps")
                        .asDouble(config.path("layer_norm_epsilon").asDouble(1e-12)));
    }

    private static Manifest.Pooling pooling(Path folder) throws IOException {
        JsonNode modes = read(folder, "1_Pooling/config.json");
        String mode = modes.path("pooling_mode")
                .asText(modes.properties().stream()
                        .filter(each -> each.getKey().startsWith("pooling_mode_")
                                && each.getValue().asBoolean())
                        .map(each -> each.getKey().replaceAll("^pooling_mode_|_tokens?$", ""))
                        .collect(joining(" and ")));
        if (!mode.matches("|mean|cls")
                || read(folder, "modules.json").findValuesAsText("type").stream()
                        .anyMatch(type -> type.endsWith(".Dense"))) {
            throw new IOException("only an embedder that ends in mean or CLS pooling can be used");
        }
        return mode.equals("cls") ? Manifest.Pooling.CLS : Manifest.Pooling.MEAN;
    }

    private static JsonNode read(Path folder, String file) throws IOException {
        Path path = folder.resolve(file);
        try {
            return Files.isRegularFile(path) ? Json.MAPPER.readTree(path.toFile()) : Json.MAPPER.missingNode();
        } catch (JsonProcessingException e) {
            throw new IOException(path + " is not valid JSON: " + e.getOriginalMessage(), e);
        }
    }
}
