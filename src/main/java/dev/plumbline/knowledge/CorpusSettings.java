package dev.plumbline.knowledge;

import dev.plumbline.models.Embedder;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.corpus}.
 *
 * @param dir the folder of documents
 * @param chunkTokens the longest chunk, headings included
 * @param maxFileSize a larger file is listed as unreadable
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.corpus", ignoreUnknownFields = false)
public record CorpusSettings(
        @DefaultValue("corpus") String dir,

        @DefaultValue("200") @Min(32) @Max(Embedder.WINDOW - 2)
        int chunkTokens,

        @DefaultValue("50MB") DataSize maxFileSize) {}
