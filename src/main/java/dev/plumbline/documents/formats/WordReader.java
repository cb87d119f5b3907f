package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.xwpf.usermodel.IBodyElement;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFSDT;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.apache.poi.xwpf.usermodel.XWPFTableCell;
import org.apache.poi.xwpf.usermodel.XWPFTableRow;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTTcPr;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTTrPr;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.STMerge;

/** Reads DOCX with POI directly, since Tika's XHTML loses merged cells. The format has no fixed pages. */
final class WordReader {
    private static final Pattern HEADING = Pattern.compile("heading ?([1-9])");

    private final XWPFDocument document;
    private final List<Block> blocks = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private String title = "";

    private WordReader(XWPFDocument document) {
        this.document = document;
    }

    static Outline read(byte[] bytes) throws IOException {
        try (XWPFDocument document = new XWPFDocument(new ByteArrayInputStream(bytes))) {
            WordReader reader = new WordReader(document);
            for (IBodyElement element : document.getBodyElements()) {
                if (element instanceof XWPFParagraph paragraph) {
                    reader.add(paragraph);
                } else if (element instanceof XWPFTable table) {
                    reader.add(table);
                } else if (element instanceof XWPFSDT control) {
                    control.getContent()
                            .getText()
                            .lines()
                            .filter(line ->
                                    !line.isBlank() && !line.matches(".*\\t\\d+\\s*")) // not a table of contents
                            .forEach(line -> reader.blocks.add(Block.paragraph(Markup.oneLine(line), null)));
                }
            }
            return new Outline(reader.title, List.of(), reader.blocks, null);
        }
    }

    private void add(XWPFParagraph paragraph) {
        String text = Markup.oneLine(paragraph.getText());
        String style = styleName(paragraph);
        Matcher heading = HEADING.matcher(style);
        if (Words.isBlank(text) || style.matches("toc ?\\d")) {
            return;
        }
        if (style.equals("title") && title.isEmpty()) {
            title = text;
        } else if (heading.matches()) {
            blocks.add(Block.heading(Integer.parseInt(heading.group(1)), text, null));
        } else if ((paragraph.getNumID() != null && paragraph.getNumID().signum() > 0)
                || style.matches("list (bullet|number).*")) {
            int depth = paragraph.getNumIlvl() == null
                    ? 0
                    : Math.min(8, Math.max(0, paragraph.getNumIlvl().intValue()));
            boolean numbered = paragraph.getNumFmt() == null
                    ? style.contains("number")
                    : !paragraph.getNumFmt().equals("bullet");
            if (blocks.isEmpty() || blocks.get(blocks.size() - 1).kind() == Block.Kind.HEADING) {
                numbers.clear();
            }
            Block.addItem(
                    blocks,
                    "  ".repeat(depth)
                            + (numbered
                                    ? numbers.merge(paragraph.getNumID() + "/" + depth, 1, Integer::sum) + ". "
                                    : "- ")
                            + text,
                    null);
        } else if (Words.count(text) <= 10
                && !text.matches(".*[.:!]")
                && !paragraph.getRuns().isEmpty()
                && paragraph.getRuns().stream()
                        .allMatch(run -> run.isBold() || run.text().isBlank())) {
            blocks.add(Block.heading(7, text, null)); // a heading made by hand
        } else {
            blocks.add(Block.paragraph(text, null));
        }
    }

    private String styleName(XWPFParagraph paragraph) {
        String id = requireNonNullElse(paragraph.getStyleID(), "");
        XWPFStyle style = document.getStyles() == null || id.isEmpty()
                ? null
                : document.getStyles().getStyle(id);
        return (style == null || style.getName() == null ? id : style.getName()).toLowerCase(Locale.ROOT);
    }

    private void add(XWPFTable table) {
        MergedCells cells = new MergedCells();
        for (XWPFTableRow row : table.getRows()) {
            cells.startRow();
            CTTrPr layout = row.getCtRow().getTrPr();
            if (layout != null
                    && layout.sizeOfGridBeforeArray() > 0
                    && layout.getGridBeforeArray(0).getVal().signum() > 0) {
                cells.add("", 1, layout.getGridBeforeArray(0).getVal().intValue());
            }
            for (XWPFTableCell cell : row.getTableCells()) {
                CTTcPr shape = cell.getCTTc().getTcPr();
                int width = shape != null && shape.isSetGridSpan()
                        ? shape.getGridSpan().getVal().intValue()
                        : 1;
                if (shape != null
                        && shape.isSetVMerge()
                        && !STMerge.RESTART.equals(shape.getVMerge().getVal())) {
                    cells.addAbove(width);
                } else {
                    cells.add(cell.getTextRecursively(), 1, width);
                }
            }
        }
        blocks.addAll(cells.blocks(null));
    }
}
