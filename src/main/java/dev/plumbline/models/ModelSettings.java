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
 * @param quantized runs the default reranker, entailment model and reader on 8-bit integers
 * @param profile the models for the roles that are not set by name
 * @param embedder a Hugging Face name, a folder or a manifest file, in place of the profile's model; likewise the next three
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
        @Nullable String entailment) {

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
