package dev.plumbline.documents.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.pdf.Ocr;
import dev.plumbline.testing.Samples;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

class OcrTurnTest {
    /** The script stands in for a Tesseract that takes minutes: it ends when the test lets it. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void otherFilesAreReadWhileAScanIsUnderOcr(@TempDir Path folder) throws Exception {
        Path slow = folder.resolve("tesseract");
        Samples.write(slow, """
                #!/bin/sh
                [ "$1" = --version ] && exit
                touch "$0.started"
                for tenth in $(seq 200); do [ -e "$0.go" ] || sleep 0.1; done
                printf '5\\t1\\t1\\t1\\t1\\t1\\t0\\t0\\t8\\t8\\t96\\tScanned words.\\n'
                """);
        assertThat(slow.toFile().setExecutable(true)).isTrue();
        Readers readers = new Readers(new Ocr(slow.toString(), "eng"), DataSize.ofMegabytes(1));
        byte[] scan =
                Reads.saved(out -> ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY), "png", out));
        FutureTask<Outline> scanning =
                new FutureTask<>(() -> readers.read("scans.zip", "", "", Reads.zip("scan.png", scan)));
        new Thread(scanning).start();
        await().until(() -> Files.exists(folder.resolve("tesseract.started")));

        assertThat(readers.read("notes.zip", "", "", Reads.zip("a.txt", "Typed words."))
                        .toString())
                .contains("Typed words.");
        assertThat(scanning).isNotDone();

        Files.createFile(folder.resolve("tesseract.go"));
        assertThat(scanning.get().toString()).contains("Scanned words.");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void noCopyOfAScanStaysWhenTesseractCannotStart(@TempDir Path folder) throws Exception {
        Path program = folder.resolve("tesseract");
        Samples.write(program, "#!/bin/sh\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Ocr ocr = new Ocr(program.toString(), "eng");
        Files.delete(program);

        // Other tests read scans at the same time, so this one is told by its length.
        byte[] scan = new byte[12_347];
        assertThatThrownBy(() -> ocr.read(scan, 1, new OutlineBuilder()))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("Reading or writing failed");
        File[] temporary =
                new File(System.getProperty("java.io.tmpdir")).listFiles((any, name) -> name.startsWith("plumbline"));
        assertThat(temporary)
                .noneMatch(file -> file.length() == scan.length || new File(file, "picture").length() == scan.length);
    }
}
