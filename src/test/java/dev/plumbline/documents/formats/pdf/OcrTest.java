package dev.plumbline.documents.formats.pdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.testing.Samples;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OcrTest {
    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource({"exec sleep 20, 1, did not finish the scan within 1 s", "exit 1, 60, check that it has the languages"})
    void aFailureNamesItsCause(String script, int seconds, String cause, @TempDir Path folder) throws Exception {
        Path program = folder.resolve("tesseract");
        Samples.write(program, "#!/bin/sh\n[ \"$1\" = --version ] && exit\n" + script + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Ocr ocr = new Ocr(program.toString(), "eng", Duration.ofSeconds(seconds));
        assertThatThrownBy(() -> ocr.read(new byte[1], 1, new OutlineBuilder())).hasMessageContaining(cause);
    }
}
