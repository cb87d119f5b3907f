package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.FFData;
import org.apache.poi.hwpf.model.FFDataBase;
import org.apache.poi.hwpf.model.NilPICFAndBinData;
import org.apache.poi.hwpf.model.StyleDescription;
import org.apache.poi.hwpf.usermodel.CharacterRun;
import org.apache.poi.hwpf.usermodel.Paragraph;
import org.apache.poi.hwpf.usermodel.Range;
import org.apache.tika.parser.microsoft.ListManager;

/** Reads DOC, the format of Word 97 to 2003. */
public final class OldWordReader {
    private static final char FIELD_START = 0x13;
    private static final char FIELD_RESULT = 0x14;
    private static final char FIELD_END = 0x15;
    private static final char CELL_END = 0x07;
    private static final int UNCHANGED = 25;
    private static final int WHITE = 0xFFFFFF;
    private static final int LEAST_RAISE = 4; // in half points

    private final HWPFDocument document;
    private final OutlineBuilder out;
    private final ListManager lists;
    private final StringBuilder field = new StringBuilder();
    private boolean isInField;

    private OldWordReader(HWPFDocument document, OutlineBuilder out) {
        this.document = document;
        this.out = out;
        this.lists = new ListManager(document);
    }

    public static void read(byte[] bytes, OutlineBuilder out) throws IOException {
        try (HWPFDocument document = new HWPFDocument(new ByteArrayInputStream(bytes))) {
            OldWordReader reader = new OldWordReader(document, out);
            Stream.of(
                            document.getRange(),
                            document.getMainTextboxRange(),
                            document.getFootnoteRange(),
                            document.getEndnoteRange())
                    .filter(range -> range.getEndOffset() > range.getStartOffset())
                    .forEach(reader::read);
            out.margin(Range.stripFields(document.getHeaderStoryRange().text()));
            if (!document.getCommentsRange().text().isBlank()) {
                out.remark(OutlineBuilder.COMMENTS);
            }
            out.date(
                    document.getSummaryInformation() == null
                            ? null
                            : document.getSummaryInformation().getLastSaveDateTime());
        }
    }

    private void read(Range range) {
        WordParagraphs paragraphs = new WordParagraphs(out);
        List<List<String>> rows = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        String cell = "";
        for (int i = 0; i < range.numParagraphs(); i++) {
            Paragraph paragraph = range.getParagraph(i);
            // POI takes the last cell of some rows for the mark after it.
            if (paragraph.isTableRowEnd() && paragraph.text().length() <= 1) {
                rows.add(List.copyOf(cells));
                cells.clear();
            } else if (paragraph.isInTable()) {
                paragraphs.end();
                cell += " " + read(paragraph).text();
                if (paragraph.text().indexOf(CELL_END) >= 0) {
                    cells.add(cell);
                    cell = "";
                }
            } else {
                Grid.read(rows, Grid.Header.UNKNOWN, null, out);
                rows.clear();
                out.paragraph(String.join(" ", cells) + cell, null);
                cells.clear();
                cell = "";
                paragraphs.add(read(paragraph));
            }
        }
        Grid.read(rows, Grid.Header.UNKNOWN, null, out);
        out.paragraph(String.join(" ", cells) + cell, null);
        paragraphs.end();
    }

    /** A check box or a drop-down list. A field that nobody has changed shows its default. */
    private String formField(CharacterRun run) {
        if (!field.toString().matches("\\s*FORM(?:CHECKBOX|DROPDOWN)\\s*")) {
            return "";
        }
        byte[] data = new NilPICFAndBinData(document.getDataStream(), run.getPicOffset()).getBinData();
        FFData form = new FFData(data, 0);
        int result = new FFDataBase(data, 0).getIRes();
        int chosen = result == UNCHANGED ? form.getDefaultDropDownItemIndex() : result;
        return field.indexOf("CHECKBOX") >= 0
                ? Symbols.box(chosen == 1)
                : ArrayUtils.get(form.getDropList(), chosen, "");
    }

    private WordParagraphs.Paragraph read(Paragraph paragraph) {
        Inline text = new Inline(out);
        StringBuilder typed = new StringBuilder();
        boolean isBold = true;
        boolean isFixedWidth = true;
        for (int i = 0; i < paragraph.numCharacterRuns(); i++) {
            CharacterRun run = paragraph.getCharacterRun(i);
            Look look = run.isVanished()
                            || (run.getIco24() == WHITE
                                    && !paragraph.isInTable()
                                    && !run.isHighlighted()
                                    && paragraph.getProps().getShd().isEmpty())
                    ? Look.HIDDEN
                    : run.isMarkedDeleted() || run.isStrikeThrough() || run.isDoubleStrikeThrough()
                            ? Look.STRUCK
                            : run.getSubSuperScriptIndex() == 1 || run.getVerticalOffset() >= LEAST_RAISE
                                    ? Look.RAISED
                                    : run.getSubSuperScriptIndex() == 2 ? Look.LOWERED : Look.PLAIN;
            String shown = run.isSymbol() && run.getSymbolFont() != null
                    ? Symbols.shown(
                                    String.valueOf(run.getSymbolCharacter()),
                                    run.getSymbolFont().getMainFontName())
                            .repeat(run.text().length())
                    : isInField ? run.text() : Symbols.shown(run.text(), run.getFontName());
            if (isInField && run.isData()) {
                text.add(formField(run), look, "");
            }
            for (char letter :
                    shown.replace((char) 0x0B, '\n').replace((char) 0x1E, '-').toCharArray()) {
                if (letter == FIELD_START || letter == FIELD_RESULT || letter == FIELD_END) {
                    isInField = letter == FIELD_START;
                    field.setLength(letter == FIELD_RESULT ? field.length() : 0);
                } else if (isInField) {
                    field.append(letter);
                } else if (letter >= ' ' || letter == '\t' || letter == '\n') {
                    text.add(String.valueOf(letter), look, WordRuns.linkIn(field));
                    typed.append(look.isShown() ? String.valueOf(letter) : "");
                    isBold &= run.isBold() || letter <= ' ';
                    isFixedWidth &= WordParagraphs.isFixedWidth(run.getFontName());
                }
            }
        }
        StyleDescription style =
                paragraph.getStyleIndex() < document.getStyleSheet().numStyles()
                        ? document.getStyleSheet().getStyleDescription(paragraph.getStyleIndex())
                        : null;
        return new WordParagraphs.Paragraph(
                text.take(),
                typed.toString(),
                style == null ? "" : requireNonNullElse(style.getName(), ""),
                paragraph.isInList() ? paragraph.getIlvl() : -1,
                paragraph.isInList() ? lists.getFormattedNumber(paragraph) : "",
                isBold,
                isFixedWidth && !typed.isEmpty());
    }
}
