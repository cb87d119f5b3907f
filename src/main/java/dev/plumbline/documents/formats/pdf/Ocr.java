package dev.plumbline.documents.formats.pdf;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.Block;
import dev.plumbline.documents.formats.outline.HeapTurn;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Reads pictures of text with the Tesseract program, where it is installed. */
public class Ocr {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final String command;
    private final boolean installed;

    public Ocr(String command) {
        this.command = command;
        this.installed = starts(command);
    }

    private static boolean starts(String command) {
        try {
            new ProcessBuilder(command, "--version")
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return true;
        } catch (IOException absent) {
            return false;
        }
    }

    static Unreadable missing() {
        return new Unreadable("the file is a scan with no text, which needs OCR: install Tesseract and restart");
    }

    public boolean isInstalled() {
        return installed;
    }

    /** A picture may hold several pages; they are numbered from {@code firstPage}. */
    public List<Block> read(byte[] picture, int firstPage) throws IOException, Unreadable {
        if (!installed) {
            throw missing();
        }
        Path in = Files.write(Files.createTempFile("plumbline", ".scan"), picture);
        Path out = Files.createTempFile("plumbline", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command, in.toString(), "stdout")
                .redirectOutput(out.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("OMP_THREAD_LIMIT", "1");
        Process process = builder.start();
        try {
            if (!HeapTurn.waitFor(process, TIMEOUT) || process.exitValue() != 0) {
                throw new Unreadable("Tesseract could not read the scan");
            }
            List<Block> blocks = new ArrayList<>();
            String[] pages = Files.readString(out).split("\f", -1);
            for (int i = 0; i < pages.length; i++) {
                for (String paragraph : pages[i].split("\\n\\s*\\n", -1)) {
                    if (!paragraph.isBlank()) {
                        blocks.add(Block.paragraph(
                                Markup.oneLine(paragraph.replaceAll("(?<=\\p{Ll})-\\n(?=\\p{Ll})", "")),
                                firstPage + i));
                    }
                }
            }
            return blocks;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        } finally {
            process.destroyForcibly();
            Files.delete(in);
            Files.delete(out);
        }
    }
}
