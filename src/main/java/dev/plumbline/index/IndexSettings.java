package dev.plumbline.index;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.index}.
 *
 * @param candidates how many passages from the index the reranker reads
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.index", ignoreUnknownFields = false)
public record IndexSettings(
        @DefaultValue("20") @Min(1) @Max(200) int candidates) {}
