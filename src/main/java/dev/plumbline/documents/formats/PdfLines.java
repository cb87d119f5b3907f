package dev.plumbline.documents.formats;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.io.IOException;
import java.io.Writer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.jspecify.annotations.Nullable;

/**
 * Collects a PDF page's lines in the order in which they were drawn, which is the reading order even across columns.
 * Text drawn soon after other text at the same height is another cell of the same line.
 */
final class PdfLines extends PDFTextStripper {
    private static final double CELL_GAP = 0.7;
    private static final double CLEAR_GAP = 1.3;
    private static final int RECENT_LINES = 4;

    /** A run of text between gaps. Justified prose has gaps too, so only a {@code clear} one is a sign of a table. */
    static final class Cell {
        final StringBuilder text = new StringBuilder();
        final float left;
        final boolean clear;
        float right;

        Cell(float left, boolean clear) {
            this.clear = clear;
            this.left = left;
        }

        String text() {
            return Markup.oneLine(text.toString().replaceAll("(?: ?\\.){4,}|\\s\\.{2,}\\s*$", " "));
        }
    }

    /** {@code y} runs down the page; {@code depth} is the same as a share of the page's height. */
    record Line(List<Cell> cells, float y, float depth, float size, boolean bold, boolean sideways) {
        String text() {
            return Markup.oneLine(cells.stream().map(Cell::text).collect(joining(" ")));
        }

        Cell last() {
            return cells.get(cells.size() - 1);
        }
    }

    private List<Line> lines = new ArrayList<>();
    private @Nullable Line current;
    private boolean space;

    List<Line> of(PDDocument document, int page) throws IOException {
        lines = new ArrayList<>();
        current = null;
        setStartPage(page);
        setEndPage(page);
        writeText(document, Writer.nullWriter());
        lines.forEach(line -> line.cells().removeIf(cell -> cell.text().isEmpty()));
        return lines.stream().filter(line -> !line.cells().isEmpty()).toList();
    }

    @Override
    protected void writeString(String text, List<TextPosition> glyphs) {
        space = true;
        for (TextPosition glyph : glyphs) {
            if (Words.isBlank(glyph.getUnicode())) {
                space = true;
            } else {
                add(glyph);
            }
        }
    }

    private void add(TextPosition glyph) {
        float size =
                Math.max(1, Math.abs(glyph.getYScale()) > 1 ? Math.abs(glyph.getYScale()) : glyph.getFontSizeInPt());
        float x = glyph.getXDirAdj();
        Line line = current != null && fits(current, glyph, 0.6)
                ? current
                : lines.subList(Math.max(0, lines.size() - RECENT_LINES), lines.size()).stream()
                        .filter(recent -> fits(recent, glyph, 0.2))
                        .findFirst()
                        .orElse(null);
        boolean bold =
                glyph.getFont().getName() != null && glyph.getFont().getName().matches("(?i).*(bold|black|cmbx).*");
        if (line == null) {
            line = new Line(
                    new ArrayList<>(List.of(new Cell(x, true))),
                    glyph.getYDirAdj(),
                    glyph.getYDirAdj() / glyph.getPageHeight(),
                    size,
                    bold,
                    glyph.getDir() != getCurrentPage().getRotation());
            lines.add(line);
        } else {
            float gap = (x - line.last().right) / line.size();
            boolean afterLeader = space
                    && !glyph.getUnicode().equals(".")
                    && line.last().text.toString().matches(".*(?: \\.\\.|\\.{4})");
            if (gap > CELL_GAP || afterLeader) {
                line.cells().add(new Cell(x, gap > CLEAR_GAP || afterLeader));
            }
        }
        if (line.bold()
                && !bold
                && Character.isLetter(glyph.getUnicode().charAt(0))) { // only its first words were bold
            int at = lines.lastIndexOf(line);
            line = new Line(line.cells(), line.y(), line.depth(), line.size(), false, line.sideways());
            lines.set(at, line);
        }
        String letters = glyph.getUnicode();
        line.last()
                .text
                .append(space ? " " : "")
                .append(
                        letters.matches("[\\uFB00-\\uFB06]")
                                ? Normalizer.normalize(letters, Normalizer.Form.NFKC)
                                : letters);
        line.last().right = x + glyph.getWidthDirAdj();
        current = line;
        space = false;
    }

    private static boolean fits(Line line, TextPosition glyph, double tolerance) {
        return Math.abs(glyph.getYDirAdj() - line.y()) <= tolerance * line.size()
                && glyph.getXDirAdj() >= line.last().right - line.size();
    }
}
