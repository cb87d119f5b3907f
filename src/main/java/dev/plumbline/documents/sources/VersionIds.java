package dev.plumbline.documents.sources;

import dev.plumbline.base.Hashes;
import dev.plumbline.documents.formats.outline.Chunker;
import dev.plumbline.documents.formats.pdf.Ocr;
import dev.plumbline.index.Fingerprint;
import dev.plumbline.models.Embedder;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Names a version of a document by everything that decides its chunks. */
@Component
class VersionIds {
    private final String setup;

    VersionIds(Fingerprint fingerprint, CorpusSettings settings, Ocr ocr) {
        // A file that failed is read again when a limit is raised or Tesseract is installed.
        this.setup = Hashes.ofParts(
                fingerprint.value(),
                settings.maxFileSize().toString(),
                settings.maxExpandedSize().toString(),
                ocr.isInstalled() ? ocr.languages() : "");
    }

    @Bean
    static Fingerprint fingerprint(CorpusSettings settings, Embedder embedder) {
        return Fingerprint.of(embedder, Chunker.REVISION + "/" + settings.chunkTokens());
    }

    String of(String path, Origin origin, String contentHash) {
        return Hashes.ofParts(setup, path, origin.label(), contentHash);
    }
}
