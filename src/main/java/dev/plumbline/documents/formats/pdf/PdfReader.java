package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.ReadingOrder;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.text.Words;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/** Reads PDF with PDFBox directly, since Tika's XHTML has no positions to find tables and page headers by. */
public final class PdfReader {

    private static final Pattern PAGE_NUMBER = Pattern.compile("(?i)(?:page )?[-– ]*\\d{1,6}[-– ]*(?:(?:of|/) ?\\d+)?");

    private PdfReader() {}

    /** Returns the files inside it, each with its name. */
    public static List<Map.Entry<String, byte[]>> read(
            byte[] bytes, Ocr ocr, PdfAttachments.Unpacking unpacking, OutlineBuilder out)
            throws IOException, Unreadable {
        try (PDDocument document = Loader.loadPDF(bytes)) {
            PdfInsets insets = new PdfInsets(document, out);
            PdfScans scans = new PdfScans(document, ocr, out);
            List<List<Line>> pages = new ArrayList<>();
            for (int page = 1; page <= document.getNumberOfPages(); page++) {
                PdfDrawing drawing = PdfDrawing.of(document.getPage(page - 1));
                PdfLines.Read read = PdfLines.of(document, page, drawing, out);
                scans.see(drawing, read.unmapped());
                pages.add(inReadingOrder(
                        insets.setAmong(read.lines(), drawing, document.getPage(page - 1)),
                        document.getPage(page - 1)));
            }
            List<List<Line>> content = withoutFurniture(pages, out);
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
            for (int page = 1; page <= pages.size(); page++) {
                if (!scans.read(
                        page,
                        content.get(page - 1).stream()
                                .mapToInt(line -> line.text().length())
                                .sum())) {
                    PdfPage.read(content.get(page - 1), page, setting, out);
                }
            }
            scans.finish();
            PDDocumentInformation about = document.getDocumentInformation();
            Stream.of(about.getCreationDate(), about.getModificationDate())
                    .filter(Objects::nonNull)
                    .forEach(saved -> out.date(saved.getTime()));
            return PdfAttachments.of(document, unpacking);
        } catch (InvalidPasswordException e) {
            throw Unreadable.locked();
        }
    }

    /** A slide's boxes of text are drawn in the order in which they were made. On any other page, the order of drawing is that of reading. */
    private static List<Line> inReadingOrder(List<Line> lines, PDPage page) {
        if (page.getCropBox().getWidth() <= page.getCropBox().getHeight()
                || lines.stream().anyMatch(line -> line.turn() != 0)
                || Cell.isRightToLeft(lines.stream().map(Line::text).collect(joining()))) {
            return lines;
        }
        List<List<Line>> boxes = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            float step = i == 0 ? -1 : lines.get(i).y() - lines.get(i - 1).y();
            if (step <= 0 || step > 2.5 * lines.get(i).size()) {
                boxes.add(new ArrayList<>());
            }
            boxes.get(boxes.size() - 1).add(lines.get(i));
        }
        return ReadingOrder.of(boxes.stream()
                        .map(box -> new ReadingOrder.Box<>(
                                box,
                                box.stream()
                                        .map(PdfInsets::area)
                                        .reduce(Rectangle2D::createUnion)
                                        .orElseThrow(),
                                box.stream()
                                        .mapToInt(line -> line.text().length())
                                        .sum()))
                        .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Drops page numbers, and the lines that recur in the same place in the margins of many pages. */
    private static List<List<Line>> withoutFurniture(List<List<Line>> pages, OutlineBuilder out) {
        Map<String, Long> pagesWith = pages.stream()
                .flatMap(page -> {
                    int turn = PdfInsets.usualTurn(page, 0);
                    return page.stream().map(line -> signature(line, turn)).distinct();
                })
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        List<List<Line>> content = new ArrayList<>();
        for (List<Line> page : pages) {
            int turn = PdfInsets.usualTurn(page, 0);
            ToLongFunction<Line> recurrences = line -> pagesWith.getOrDefault(signature(line, turn), 0L);
            List<Line> kept = new ArrayList<>();
            for (Line line : page) {
                boolean isInMargin = line.depth() < 0.125 || line.depth() > 0.9 || line.turn() != turn;
                if (!isInMargin
                        || headsATable(line, page, recurrences)
                        || !(recurrences.applyAsLong(line) >= Math.max(2, 0.3 * pages.size())
                                || PAGE_NUMBER.matcher(line.text()).matches())) {
                    kept.add(line);
                } else {
                    out.margin(line.text());
                }
            }
            content.add(kept);
        }
        return content;
    }

    /** A table's header recurs at the top of each page too, but has rows under it. */
    private static boolean headsATable(Line line, List<Line> page, ToLongFunction<Line> recurrences) {
        return line.cells().size() > 1
                && page.stream()
                        .anyMatch(other -> other.cells().size() == line.cells().size()
                                && Math.abs(other.y() - line.y()) > 1
                                && Math.abs(other.y() - line.y()) < 2.5 * line.size()
                                && recurrences.applyAsLong(other) < 2);
    }

    /** Page numbers change. At the very edge no digit counts; further in, where a table's rows can be, only those at a line's ends. */
    private static String signature(Line line, int usualTurn) {
        boolean edge = line.turn() != usualTurn || line.depth() < 0.06 || line.depth() > 0.94;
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
}
