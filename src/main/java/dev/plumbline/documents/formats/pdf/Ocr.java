package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.HeapTurn;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.util.FileSystemUtils;

/** Reads pictures of text with the Tesseract program, where it is installed. */
public class Ocr {
    /** Tesseract gives each word a confidence of up to 100. Clean print gets about 95. */
    private static final int LEAST_MEAN_CONFIDENCE = 80;

    private final String command;
    private final String languages;
    private final Duration timeout;
    private final boolean installed;

    /** The languages are named as Tesseract names them, such as "deu+eng". */
    public Ocr(String command, String languages) {
        this(command, languages, Duration.ofMinutes(3));
    }

    Ocr(String command, String languages, Duration timeout) {
        this.timeout = timeout;
        this.languages = languages;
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
    public void read(byte[] picture, int firstPage, OutlineBuilder outline) throws Unreadable {
        if (!installed) {
            throw missing();
        }
        try {
            Path folder = Files.createTempDirectory("plumbline-scan");
            try {
                add(run(Files.write(folder.resolve("picture"), picture), folder.resolve("words")), firstPage, outline);
            } finally {
                FileSystemUtils.deleteRecursively(folder);
            }
        } catch (IOException ofTheServer) {
            throw Problem.of(ofTheServer);
        }
    }

    private List<String> run(Path in, Path out) throws IOException, Unreadable {
        ProcessBuilder builder = new ProcessBuilder(
                        command, in.toString(), "stdout", "-l", languages, "-c", "tessedit_create_tsv=1")
                .redirectOutput(out.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("OMP_THREAD_LIMIT", "1");
        Process process = builder.start();
        try {
            if (!HeapTurn.waitFor(process, timeout)) {
                throw new Unreadable("Tesseract did not finish the scan within " + timeout.toSeconds()
                        + " s; split it, or scan it at a lower resolution");
            }
            if (process.exitValue() != 0) {
                throw new Unreadable("Tesseract could not read the scan; check that it has the languages '" + languages
                        + "' (plumbline.corpus.ocr-languages)");
            }
            return Files.readAllLines(out);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        } finally {
            process.destroyForcibly();
        }
    }

    /** A row of Tesseract's table holds a word, after its level, page, block, paragraph, line, place, box and confidence. */
    private static void add(List<String> table, int firstPage, OutlineBuilder out) {
        List<List<String>> words = table.stream()
                .map(row -> List.of(row.split("\t", -1)))
                .filter(row -> row.size() == 12
                        && row.get(0).equals("5")
                        && !row.get(11).isBlank())
                .toList();
        words.stream()
                .collect(groupingBy(
                        word -> word.subList(1, 4),
                        LinkedHashMap::new,
                        groupingBy(
                                word -> word.get(4),
                                LinkedHashMap::new,
                                Collectors.mapping(word -> word.get(11), joining(" ")))))
                .forEach((place, lines) -> out.paragraph(
                        Words.withoutWrapping(
                                String.join("\n", lines.values()).replaceAll("(?<=\\p{Ll})-\\n(?=\\p{Ll})", "")),
                        firstPage + Integer.parseInt(place.get(0)) - 1));
        if (words.isEmpty()) {
            out.remark("OCR found no text in a scanned page");
        } else if (words.stream()
                        .mapToDouble(word -> Double.parseDouble(word.get(10)))
                        .average()
                        .orElseThrow()
                < LEAST_MEAN_CONFIDENCE) {
            out.remark(
                    "OCR is unsure of a scanned page; if it is in another language, set plumbline.corpus.ocr-languages");
        }
    }

    public String languages() {
        return languages;
    }
}
