package dev.plumbline.documents.formats.pdf;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColorN;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColorSpace;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceCMYKColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceGrayColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceRGBColor;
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
    private static final Pattern BOLD = Pattern.compile("(?i)bold|black|cmbx");
    private static final Pattern FIXED_WIDTH =
            Pattern.compile("(?i)courier|consol|mono(?!type)|menlo|monaco|cmtt|code");

    /** A run of text between gaps. Justified prose has gaps too, so only a {@code clear} one is a sign of a table. */
    static final class Cell {
        final float left;
        final boolean clear;
        float right;
        private final Inline runs;
        private String tail = "";
        private String text = "";

        private Cell(float left, boolean clear, OutlineBuilder out) {
            this.clear = clear;
            this.left = left;
            this.runs = new Inline(out);
        }

        String text() {
            return text;
        }
    }

    /** {@code y} runs down the page; {@code depth} is the same as a share of the page's height. */
    record Line(
            List<Cell> cells, float y, float depth, float size, boolean bold, boolean fixedWidth, boolean sideways) {
        String text() {
            return Markup.oneLine(cells.stream().map(Cell::text).collect(joining(" ")));
        }

        boolean isOnlyAMark() {
            return cells.size() == 1 && last().tail.strip().length() <= 2;
        }

        Cell last() {
            return cells.get(cells.size() - 1);
        }
    }

    private final OutlineBuilder out;
    private final PdfLooks looks;
    private final List<Line> lines = new ArrayList<>();
    private @Nullable Line current;
    private boolean space;
    private boolean wasRaised;

    private PdfLines(OutlineBuilder out, PdfLooks looks) {
        this.out = out;
        this.looks = looks;
        List.of(
                        new SetNonStrokingColor(this),
                        new SetNonStrokingColorN(this),
                        new SetNonStrokingColorSpace(this),
                        new SetNonStrokingDeviceCMYKColor(this),
                        new SetNonStrokingDeviceGrayColor(this),
                        new SetNonStrokingDeviceRGBColor(this))
                .forEach(this::addOperator);
    }

    static List<Line> of(PDDocument document, int page, OutlineBuilder out) throws IOException {
        PdfLines reader = new PdfLines(out, new PdfLooks(document, page - 1));
        reader.setStartPage(page);
        reader.setEndPage(page);
        reader.writeText(document, Writer.nullWriter());
        for (Line line : reader.lines) {
            line.cells()
                    .forEach(cell -> cell.text =
                            Markup.oneLine(cell.runs.take().replaceAll("(?: ?\\.){4,}|\\s\\.{2,}\\s*$", " ")));
            line.cells().removeIf(cell -> cell.text.isEmpty());
        }
        return reader.lines.stream().filter(line -> !line.cells().isEmpty()).toList();
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        looks.see(glyph, getGraphicsState());
        super.processTextPosition(glyph);
    }

    @Override
    protected void writePage() throws IOException {
        looks.finish();
        super.writePage();
    }

    @Override
    protected void writeString(String text, List<TextPosition> glyphs) throws IOException {
        Function<TextPosition, Look> look = looks.of(glyphs);
        space = true;
        for (TextPosition glyph : glyphs) {
            if (Words.isBlank(glyph.getUnicode())) {
                space = true;
            } else if (look.apply(glyph) == Look.HIDDEN) {
                out.remark(OutlineBuilder.HIDDEN);
            } else {
                add(glyph, look.apply(glyph));
            }
        }
    }

    private void add(TextPosition glyph, Look look) {
        float size = PdfLooks.size(glyph);
        float x = glyph.getXDirAdj();
        String font = requireNonNullElse(glyph.getFont().getName(), "");
        boolean bold = BOLD.matcher(font).find();
        boolean fixedWidth = FIXED_WIDTH.matcher(font).find();
        String letters = glyph.getUnicode();
        Line line = current != null && fits(current, glyph, 0.6)
                ? current
                : lines.subList(Math.max(0, lines.size() - RECENT_LINES), lines.size()).stream()
                        .filter(recent -> fits(recent, glyph, 0.2))
                        .findFirst()
                        .orElse(null);
        // A line that starts with a raised mark takes its size and height from the text after the mark.
        boolean afterMark =
                line != null && line.isOnlyAMark() && isRaised(line.y(), line.size(), glyph.getYDirAdj(), size);
        if (line == null) {
            line = new Line(
                    new ArrayList<>(List.of(new Cell(x, true, out))),
                    glyph.getYDirAdj(),
                    glyph.getYDirAdj() / glyph.getPageHeight(),
                    size,
                    bold,
                    fixedWidth,
                    glyph.getDir() != getCurrentPage().getRotation());
            lines.add(line);
        } else if (!afterMark) {
            float gap = (x - line.last().right) / line.size();
            boolean afterLeader =
                    space && !letters.equals(".") && line.last().tail.matches(".*(?: \\.\\.|\\.{4})");
            if (gap > CELL_GAP || afterLeader) {
                line.cells().add(new Cell(x, gap > CLEAR_GAP || afterLeader, out));
            }
        }

        if (afterMark
                || (line.bold() && !bold && Character.isLetter(letters.charAt(0)))
                || (line.fixedWidth() && !fixedWidth)) {
            int at = lines.lastIndexOf(line);
            line = new Line(
                    line.cells(),
                    afterMark ? glyph.getYDirAdj() : line.y(),
                    line.depth(),
                    afterMark ? size : line.size(),
                    line.bold() && (bold || !Character.isLetter(letters.charAt(0))),
                    line.fixedWidth() && fixedWidth,
                    line.sideways());
            lines.set(at, line);
        }
        Cell cell = line.last();
        boolean raised = isRaised(glyph.getYDirAdj(), size, line.y(), line.size());
        String gap = afterMark || (space && !(raised && !wasRaised && x - cell.right < 0.15 * line.size())) ? " " : "";
        String link = looks.link(glyph);
        if (!gap.isEmpty()) {
            cell.runs.add(gap, Look.PLAIN, link);
        }
        cell.runs.add(
                letters.matches("[\\uFB00-\\uFB06]") ? Normalizer.normalize(letters, Normalizer.Form.NFKC) : letters,
                look.with(raised ? Look.RAISED : Look.PLAIN),
                link);
        cell.tail = cell.tail.substring(Math.max(0, cell.tail.length() - 4)) + gap + letters;
        cell.right = x + glyph.getWidthDirAdj();
        current = line;
        space = false;
        wasRaised = raised;
    }

    private static boolean isRaised(float y, float size, float baseline, float baseSize) {
        return size < 0.9 * baseSize && baseline - y > 0.15 * baseSize;
    }

    private static boolean fits(Line line, TextPosition glyph, double tolerance) {
        return Math.abs(glyph.getYDirAdj() - line.y())
                        <= tolerance * Math.max(line.size(), line.isOnlyAMark() ? PdfLooks.size(glyph) : 0)
                && glyph.getXDirAdj() >= line.last().right - line.size();
    }
}
