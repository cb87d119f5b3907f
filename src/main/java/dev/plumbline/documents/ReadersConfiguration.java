package dev.plumbline.documents;

import dev.plumbline.documents.formats.Readers;
import dev.plumbline.documents.formats.pdf.Ocr;
import dev.plumbline.documents.sources.CorpusSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the file readers their settings. */
@Configuration(proxyBeanMethods = false)
class ReadersConfiguration {
    @Bean
    Ocr ocr(CorpusSettings settings) {
        return new Ocr(settings.tesseract(), settings.ocrLanguages());
    }

    @Bean
    Readers readers(Ocr ocr, CorpusSettings settings) {
        return new Readers(ocr, settings.maxExpandedSize());
    }
}
