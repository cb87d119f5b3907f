package dev.plumbline.models;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.models}.
 *
 * @param enabled false runs without the downloaded models
 * @param dir where downloads are kept, instead of the Hugging Face cache
 * @param threads inputs computed at once; 0 is one for each processor
 * @param quantized runs the downloaded default models on 8-bit integers
 * @param profile the models for the roles that are not set by name
 * @param embedder a Hugging Face name, a folder or a manifest file, in place of the profile's model; likewise the next three
 * @param remote the embedder and the reranker, where a server takes their place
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
