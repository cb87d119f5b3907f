package dev.plumbline.documents.formats.pdf;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.text.Bidi;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColorN;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingColorSpace;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceCMYKColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceGrayColor;
import org.apache.pdfbox.contentstream.operator.color.SetNonStrokingDeviceRGBColor;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Collects a PDF page's lines in the order in which they were drawn, which is the reading order even across columns.
 * Text drawn soon after other text at the same height is another cell of the same line.
 */
final class PdfLines extends PDFTextStripper {
    private static final double CELL_GAP = 0.7;
    private static final double CLEAR_GAP = 1.3;
    private static final int RECENT_LINES = 4;
    private static final double WORD_GAP = 0.15;
    private static final Pattern BOLD = Pattern.compile("(?i)bold|black|cmbx");
    private static final Pattern FIXED_WIDTH =
            Pattern.compile("(?i)courier|consol|mono(?!type)|menlo|monaco|cmtt|code");

    private final OutlineBuilder out;
    private final PdfDrawing drawing;
    private final PdfLooks looks;
    private final List<Line> lines = new ArrayList<>();
    private @Nullable Line current;
    private boolean space;
    private boolean wasRaised;
    private final List<TextPosition> row = new ArrayList<>();
    private final Set<TextPosition> afterSpace = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Boolean> layers = new ArrayDeque<>();
    private int drawn;
    private int unmapped;

    private PdfLines(OutlineBuilder out, PdfDrawing drawing, PdfLooks looks) {
        this.drawing = drawing;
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

    /** The lines, and how many glyphs had no known letter. */
    record Read(List<Line> lines, int unmapped) {}

    static Read of(PDDocument document, int page, PdfDrawing drawing, OutlineBuilder out) throws IOException {
        PdfLines reader = new PdfLines(out, drawing, new PdfLooks(document, page - 1, drawing));
        reader.setStartPage(page);
        reader.setEndPage(page);
        reader.writeText(document, Writer.nullWriter());
        for (Line line : reader.lines) {
            line.cells().forEach(cell -> cell.finish(out));
            line.cells().removeIf(cell -> cell.text().isEmpty());
        }
        return new Read(
                reader.lines.stream().filter(line -> !line.cells().isEmpty()).toList(), reader.unmapped);
    }

    @Override
    protected void showGlyph(Matrix place, PDFont font, int code, Vector advance) throws IOException {
        // PDFBox would take the code of such a glyph for its letter, or pass it over.
        if (font.toUnicode(code) == null && !Symbols.isPictureFont(font.getName()) && code != ' ') {
            unmapped++;
        }
        super.showGlyph(place, font, code, advance);
        drawn++;
    }

    @Override
    public void beginMarkedContentSequence(COSName tag, @Nullable COSDictionary properties) {
        super.beginMarkedContentSequence(tag, properties);
        layers.push(COSName.OC.equals(tag));
    }

    @Override
    public void endMarkedContentSequence() {
        super.endMarkedContentSequence();
        layers.poll();
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        if (drawing.covers(drawn)) {
            out.remark(OutlineBuilder.HIDDEN);
            return;
        }
        looks.see(glyph, drawn, getGraphicsState(), layers.contains(true) || getLevel() > 0);
        super.processTextPosition(glyph);
    }

    @Override
    protected void writePage() throws IOException {
        looks.finish();
        super.writePage();
        addRow();
    }

    @Override
    protected void writeString(String text, List<TextPosition> glyphs) throws IOException {
        for (int i = 0; i < glyphs.size(); i++) {
            TextPosition glyph = glyphs.get(i);
            if (!row.isEmpty()
                    && (glyph.getDir() != row.get(0).getDir()
                            || Math.abs(glyph.getYDirAdj() - row.get(0).getYDirAdj())
                                    > 0.6 * PdfLooks.size(row.get(0)))) {
                addRow();
            }
            if (i == 0) {
                afterSpace.add(glyph);
            }
            row.add(glyph);
        }
    }

    /** PDFBox finds the spaces only in upright text that runs from the left. In any other, a gap is one. */
    private void addRow() throws IOException {
        char[] letters =
                row.stream().map(TextPosition::getUnicode).collect(joining()).toCharArray();
        boolean hasRightToLeft = Bidi.requiresBidi(letters, 0, letters.length);
        if (hasRightToLeft) {
            row.sort(Comparator.comparingDouble(TextPosition::getXDirAdj));
        }
        if (hasRightToLeft
                || (!row.isEmpty() && row.get(0).getDir() != getCurrentPage().getRotation())) {
            afterSpace.clear();
            IntStream.range(1, row.size())
                    .filter(i -> row.get(i).getXDirAdj()
                                    - row.get(i - 1).getXDirAdj()
                                    - row.get(i - 1).getWidthDirAdj()
                            > WORD_GAP * PdfLooks.size(row.get(i)))
                    .forEach(i -> afterSpace.add(row.get(i)));
        }
        space = true;
        for (int from = 0, to = 1; from < row.size(); to++) {
            if (to == row.size() || afterSpace.contains(row.get(to))) {
                addWord(row.subList(from, to));
                space = true;
                from = to;
            }
        }
        row.clear();
        afterSpace.clear();
    }

    private void addWord(List<TextPosition> glyphs) throws IOException {
        Function<TextPosition, Look> look = looks.of(glyphs);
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
        String letters = Symbols.isPictureFont(font)
                ? Symbols.shown(glyph.getUnicode(), font)
                : Symbols.shownIfPrivate(glyph.getUnicode(), font);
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
                    new ArrayList<>(List.of(new Cell(x, true))),
                    glyph.getYDirAdj(),
                    glyph.getYDirAdj() / (glyph.getDir() % 180 == 0 ? glyph.getPageHeight() : glyph.getPageWidth()),
                    size,
                    bold,
                    fixedWidth,
                    (int) glyph.getDir());
            lines.add(line);
        } else if (!afterMark) {
            float gap = (x - line.last().right) / line.size();
            boolean afterLeader =
                    space && !letters.equals(".") && line.last().tail().matches(".*(?: \\.\\.|\\.{4})");
            if (gap > CELL_GAP || afterLeader) {
                line.cells().add(new Cell(x, gap > CLEAR_GAP || afterLeader));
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
                    line.turn());
            lines.set(at, line);
        }
        Cell cell = line.last();
        boolean raised = isRaised(glyph.getYDirAdj(), size, line.y(), line.size());
        String gap = afterMark || (space && !(raised && !wasRaised && x - cell.right < 0.15 * line.size())) ? " " : "";
        String link = looks.link(glyph);
        if (!gap.isEmpty()) {
            cell.add(gap, Look.PLAIN, link);
        }
        cell.add(letters, look.with(raised ? Look.RAISED : Look.PLAIN), link);
        cell.right = x + glyph.getWidthDirAdj();
        current = line;
        space = false;
        wasRaised = raised;
    }

    private static boolean isRaised(float y, float size, float baseline, float baseSize) {
        return size < 0.9 * baseSize && baseline - y > 0.15 * baseSize;
    }

    private static boolean fits(Line line, TextPosition glyph, double tolerance) {
        return line.turn() == (int) glyph.getDir()
                && Math.abs(glyph.getYDirAdj() - line.y())
                        <= tolerance * Math.max(line.size(), line.isOnlyAMark() ? PdfLooks.size(glyph) : 0)
                && glyph.getXDirAdj() >= line.last().right - line.size();
    }
}
