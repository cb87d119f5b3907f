package dev.plumbline.models;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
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
 * @param quantized searches and grades with the default models on 8-bit integers; claims are always checked in floats
 * @param reranker a folder with a model to use in place of the default, and likewise the next two
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.models", ignoreUnknownFields = false)
public record ModelSettings(
        @DefaultValue("true") boolean enabled,
        @Nullable String dir,
        @DefaultValue("0") @Min(0) @Max(256) int threads,
        @DefaultValue("true") boolean quantized,
        @Nullable String reranker,
        @Nullable String reader,
        @Nullable String entailment) {}
