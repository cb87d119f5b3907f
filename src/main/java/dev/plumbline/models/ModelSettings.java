package dev.plumbline.models;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The [local models](models.md).
 *
 * @param enabled False runs without the downloaded models.
 * @param dir Where downloads are kept. Default: the Hugging Face cache.
 * @param threads The cores that the models may use; 0 is all of them.
 * @param quantized Runs the downloaded default models on [8-bit integers](models.md).
 * @param profile The set of default models: {@code light} or {@code multilingual}.
 * @param embedder A [replacement](models.md#replacing-one) for the embedder: a Hugging Face name, a folder or a
 *     manifest. Default: the profile's.
 * @param reranker A replacement for the reranker. Default: the profile's.
 * @param reader A replacement for the reader. Default: the profile's.
 * @param entailment A replacement for the entailment model. Default: the profile's.
 * @param remote A [server](models.md#a-model-on-a-server) that takes a role: {@code models.remote.embedder} or
 *     {@code .reranker}, each with {@code .url}, {@code .model} and {@code .api-key}. The embedder also has
 *     {@code .query-prefix} and {@code .passage-prefix}.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.models", ignoreUnknownFields = false)
public record ModelSettings(
        @DefaultValue("true") boolean enabled,
        @Nullable String dir,
        @DefaultValue("0") @Min(0) @Max(256) int threads,
        @DefaultValue("true") boolean quantized,
        @DefaultValue("light") Profile profile,
        @Nullable String embedder,
        @Nullable String reranker,

        @Nullable String reader,
        @Nullable String entailment,
        @DefaultValue Remote remote) {

    /** The models that are behind an HTTP API. */
    public record Remote(
            @Nullable Server embedder, @Nullable Server reranker) {}

    /** The prefixes are what an embedder expects before a query and before a passage, such as "query:". */
    public record Server(
            @Nullable String url,
            @Nullable String model,
            @Nullable String apiKey,
            @Nullable String queryPrefix,
            @Nullable String passagePrefix) {
        @Override
        public String toString() {
            return "Server[" + model + "]";
        }
    }

    public Optional<Server> server(ModelRole role) {
        return Optional.ofNullable(
                role == ModelRole.EMBEDDER ? remote.embedder() : role == ModelRole.RERANKER ? remote.reranker() : null);
    }

    /** The model that the settings name for the role, if they name one. */
    public Optional<String> choice(ModelRole role) {
        return Optional.ofNullable(
                        switch (role) {
                            case EMBEDDER -> embedder;
                            case RERANKER -> reranker;

                            case ENTAILMENT -> entailment;
                            case READER -> reader;
                        })
                .filter(name -> !name.isBlank());
    }
}
