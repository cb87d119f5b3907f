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
 * The folder of documents, web pages, and how files are read.
 *
 * @param dir The folder of [documents](documents.md). Its flag is {@code --corpus}. Default: {@code corpus} beside
 *     the launcher.
 * @param folders Folders that only some [groups](access.md#groups) may read, or that have
 *     [owners](correcting.md#owners): {@code corpus.folders.NAME.groups}, {@code .owners} and {@code .path}.
 * @param watch How often the folder is compared with the records.
 * @param chunkTokens The longest passage, headings included: 32 to 510, and at most the embedder's window.
 * @param maxFileSize A larger file is listed as unreadable.
 * @param maxExpandedSize The most that an archive or an Office file may unpack to.
 * @param tesseract The OCR program.
 * @param ocrLanguages The languages of scans, as Tesseract names them: {@code deu+eng}. Each needs its Tesseract
 *     package.
 * @param urls Web pages to keep in the corpus, with commas between.
 * @param refresh How often web pages are fetched again.
 * @param allowPrivate Allows every private and loopback address.
 * @param allowedHosts Hosts that may be fetched although their address is private.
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
