package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.formats.pdf.PdfLines.Line;
import dev.plumbline.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;

/** Reads PDF with PDFBox directly, since Tika's XHTML has no positions to find tables and page headers by. */
public final class PdfReader {
    private static final int SCAN_LETTERS = 20;
    private static final float DOTS_PER_POINT = 300 / 72f;
    private static final float MOST_DOTS = 5000;

    private PdfReader() {}

    public static void read(byte[] bytes, Ocr ocr, OutlineBuilder out) throws IOException, Unreadable {
        try (PDDocument document = Loader.loadPDF(bytes)) {

            List<List<Line>> pages = new ArrayList<>();
            for (int page = 1; page <= document.getNumberOfPages(); page++) {
                pages.add(PdfLines.of(document, page, out));
            }
            List<List<Line>> content = withoutFurniture(pages);
            float bodySize = bodySize(content);
            Set<String> words = pages.stream()
                    .flatMap(List::stream)
                    .flatMap(line -> Words.of(line.text().replaceAll("^\\p{Ll}+|\\p{L}+-$", "")).stream())
                    .collect(toSet());
            // A document that is all in a typewriter's font is not all code.
            boolean hasProseFont = content.stream()
                            .flatMap(List::stream)
                            .filter(Line::fixedWidth)
                            .count()
                    < 0.8 * content.stream().mapToInt(List::size).sum();
            PdfPage.Setting setting = new PdfPage.Setting(bodySize, hasProseFont, words);
            List<Integer> unread = new ArrayList<>();
            for (int page = 1; page <= pages.size(); page++) {
                boolean scan = content.get(page - 1).stream()
                                        .mapToInt(line -> line.text().length())
                                        .sum()
                                < SCAN_LETTERS
                        && hasPicture(document.getPage(page - 1));
                if (scan && ocr.isInstalled()) {
                    ocr.read(picture(document, page), page).forEach(out::add);
                    continue;
                }
                if (scan) {
                    unread.add(page);
                }
                PdfPage.read(content.get(page - 1), page, setting, out);
            }
            if (!unread.isEmpty() && unread.size() == pages.size()) {
                throw Ocr.missing();
            }
            if (!unread.isEmpty()) {
                out.remark("pages " + unread + " are scans, which need OCR: install Tesseract and restart");
            }
            PDDocumentInformation about = document.getDocumentInformation();
            Stream.of(about.getCreationDate(), about.getModificationDate())
                    .filter(Objects::nonNull)
                    .forEach(saved -> out.date(saved.getTime()));
        } catch (InvalidPasswordException e) {
            throw Unreadable.locked();
        }
    }

    /** Drops page numbers, and the lines that recur in the same place in the margins of many pages. */
    private static List<List<Line>> withoutFurniture(List<List<Line>> pages) {
        Map<String, Long> pagesWith = pages.stream()
                .flatMap(page -> page.stream().map(PdfReader::signature).distinct())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        return pages.stream()
                .map(page -> page.stream()
                        .filter(line -> {
                            boolean margin = line.depth() < 0.125 || line.depth() > 0.9 || line.sideways();
                            // A table's header recurs at the top of each page too, but has rows under it.
                            boolean headsTable = line.cells().size() > 1
                                    && page.stream()
                                            .anyMatch(other -> other.cells().size()
                                                            == line.cells().size()
                                                    && Math.abs(other.y() - line.y()) > 1
                                                    && Math.abs(other.y() - line.y()) < 2.5 * line.size()
                                                    && pagesWith.getOrDefault(signature(other), 0L) < 2);
                            boolean recurs =
                                    pagesWith.getOrDefault(signature(line), 0L) >= Math.max(2, 0.3 * pages.size());
                            return !margin
                                    || headsTable
                                    || !(recurs
                                            || line.text()
                                                    .matches("(?i)(?:page )?[-– ]*\\d{1,6}[-– ]*(?:(?:of|/) ?\\d+)?"));
                        })
                        .toList())
                .toList();
    }

    /** Page numbers change. At the very edge no digit counts; further in, where a table's rows can be, only those at a line's ends. */
    private static String signature(Line line) {
        boolean edge = line.sideways() || line.depth() < 0.06 || line.depth() > 0.94;
        return Math.round(line.y() / 4)
                + line.text()
                        .replaceAll(edge ? "\\d+" : "(?i)^\\d+ | \\d+$|page \\d+|\\d+ (?:of|/) \\d+", "")
                        .strip();
    }

    private static float bodySize(List<List<Line>> pages) {
        return pages.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(
                        line -> Math.round(2 * line.size()),
                        Collectors.summingInt(line -> line.text().length())))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(size -> size.getKey() / 2f)
                .orElse(10f);
    }

    static boolean hasPicture(PDPage page) {
        return page.getResources() != null
                && page.getResources().getXObjectNames().iterator().hasNext();
    }

    private static byte[] picture(PDDocument document, int page) throws IOException {
        var box = document.getPage(page - 1).getCropBox();
        float scale = Math.min(DOTS_PER_POINT, MOST_DOTS / Math.max(box.getWidth(), box.getHeight()));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new PDFRenderer(document).renderImage(page - 1, scale, ImageType.GRAY), "png", png);
        return png.toByteArray();
    }
}
