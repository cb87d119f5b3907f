package dev.plumbline.documents.sources;

import dev.plumbline.access.Groups;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.corpus}.
 *
 * @param dir the folder of documents
 * @param folders by any name, the folders that have groups or owners
 * @param watch how often the folder is compared with the records
 * @param chunkTokens the longest chunk, headings included; a shorter window of the embedder wins
 * @param maxFileSize a larger file is listed as unreadable
 * @param maxExpandedSize the same for the unpacked size of an Office file
 * @param tesseract the OCR program
 * @param ocrLanguages the languages of scans, as Tesseract names them
 * @param urls web pages to keep in the corpus
 * @param refresh how often web pages are fetched again
 * @param allowPrivate lets web pages be fetched from any private or loopback address
 * @param allowedHosts hosts that may be fetched although their address is private
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.corpus", ignoreUnknownFields = false)
public record CorpusSettings(
        @DefaultValue("corpus") String dir,
        @DefaultValue Map<String, Folder> folders,
        @DefaultValue("2s") @DurationMin(millis = 100) Duration watch,

        @DefaultValue("200") @Min(32) @Max(510) int chunkTokens,

        @DefaultValue("50MB") DataSize maxFileSize,
        @DefaultValue("100MB") DataSize maxExpandedSize,
        @DefaultValue("tesseract") String tesseract,

        @DefaultValue("eng")
        @jakarta.validation.constraints.Pattern(regexp = "\\w[\\w+/]*", message = "must be names such as deu+eng")
        String ocrLanguages,

        @DefaultValue List<String> urls,

        @DefaultValue("24h") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin(seconds = 1)
        Duration refresh,

        @DefaultValue("false") boolean allowPrivate,
        @DefaultValue List<String> allowedHosts) {

    /**
     * A folder that only some groups may read, or that has owners.
     *
     * @param path within the documents, such as hr/private; by default the setting's name, and "/" for all
     */
    public record Folder(
            @Nullable String path,
            @DefaultValue List<String> groups,
            @DefaultValue List<String> owners) {
        public Folder {
            groups = Groups.rejoin(groups);
            owners = Groups.rejoin(owners);
        }
    }

    /** The reason given for a file that is too large. */
    public String sizeLimit() {
        long bytes = maxFileSize.toBytes();
        return "larger than the size limit of " + (bytes >= 1 << 20 ? (bytes >> 20) + " MB" : bytes + " bytes")
                + " (plumbline.corpus.max-file-size)";
    }

    public int mostBytes() {
        return (int) Math.min(maxFileSize.toBytes(), 1 << 29);
    }
}
