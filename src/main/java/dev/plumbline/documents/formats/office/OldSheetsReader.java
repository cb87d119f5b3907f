package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.record.CommonObjectDataSubRecord;
import org.apache.poi.hssf.record.ObjRecord;
import org.apache.poi.hssf.record.RecordBase;
import org.apache.poi.hssf.record.TextObjectRecord;
import org.apache.poi.hssf.usermodel.HSSFCell;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.hssf.util.HSSFColor;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellAddress;

/** Reads XLS, the format of Excel 97 to 2003. */
public final class OldSheetsReader {
    private OldSheetsReader() {}

    public static void read(byte[] bytes, OutlineBuilder out) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook(new ByteArrayInputStream(bytes))) {
            DataFormatter format = new NumberFormats(book.getInternalWorkbook().isUsing1904DateWindowing());
            for (Sheet sheet : book) {
                List<CellAddress> white = new ArrayList<>();
                if (book.getSheetVisibility(book.getSheetIndex(sheet)) != SheetVisibility.VISIBLE) {
                    SheetCells.leaveOut(sheet.getSheetName(), out);
                    continue;
                }
                SheetCells cells = new SheetCells(out);
                sheet.forEach(row -> row.forEach(cell -> {
                    cells.put(row.getRowNum(), cell.getColumnIndex(), text((HSSFCell) cell, book, format, out));
                    if (isWhiteOnPaper((HSSFCell) cell, book)) {
                        white.add(cell.getAddress());
                    }
                    if (row.getZeroHeight()) {
                        cells.hideRow(row.getRowNum());
                    }
                    if (sheet.isColumnHidden(cell.getColumnIndex())) {
                        cells.hideColumns(cell.getColumnIndex(), cell.getColumnIndex());
                    }
                }));
                sheet.getHyperlinkList()
                        .forEach(link -> cells.link(
                                link.getFirstRow(), link.getFirstColumn(), requireNonNullElse(link.getAddress(), "")));
                sheet.getMergedRegions().forEach(cells::merge);
                SheetConditionalFormatting rules = sheet.getSheetConditionalFormatting();
                cells.hideWhite(
                        white,
                        IntStream.range(0, rules.getNumConditionalFormattings())
                                .boxed()
                                .flatMap(i -> Stream.of(
                                        rules.getConditionalFormattingAt(i).getFormattingRanges()))
                                .toList());
                addShapes((HSSFSheet) sheet, cells, out);
                cells.addUnder(sheet.getSheetName());
            }
            out.date(
                    book.getSummaryInformation() == null
                            ? null
                            : book.getSummaryInformation().getLastSaveDateTime());
        }
    }

    /** POI's own objects for shapes lose the text of many, so their records are read: a shape's kind, and then its text. */
    private static void addShapes(HSSFSheet sheet, SheetCells cells, OutlineBuilder out) {
        boolean isRead = false;
        for (RecordBase record : sheet.getSheet().getRecords()) {
            if (record instanceof ObjRecord shape
                    && !shape.getSubRecords().isEmpty()
                    && shape.getSubRecords().get(0) instanceof CommonObjectDataSubRecord about) {
                isRead = about.getObjectType() <= CommonObjectDataSubRecord.OBJECT_TYPE_TEXT
                        || about.getObjectType() == CommonObjectDataSubRecord.OBJECT_TYPE_MICROSOFT_OFFICE_DRAWING;
                switch (about.getObjectType()) {
                    case CommonObjectDataSubRecord.OBJECT_TYPE_COMMENT -> out.remark(OutlineBuilder.COMMENTS);
                    case CommonObjectDataSubRecord.OBJECT_TYPE_CHECKBOX,
                            CommonObjectDataSubRecord.OBJECT_TYPE_OPTION_BUTTON ->
                        out.remark("check boxes were left out; save the file as XLSX");
                    default -> {}
                }
            } else if (isRead && record instanceof TextObjectRecord text) {
                cells.note(text.getStr().getString());
            }
        }
    }

    private static boolean isWhiteOnPaper(HSSFCell cell, HSSFWorkbook book) {
        HSSFColor colour = cell.getCellStyle().getFont(book).getHSSFColor(book);
        return colour != null
                && colour.getHexString().equals("FFFF:FFFF:FFFF")
                && cell.getCellStyle().getFillPattern() == FillPatternType.NO_FILL;
    }

    private static String text(HSSFCell cell, HSSFWorkbook book, DataFormatter format, OutlineBuilder out) {
        CellType type = cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
        HSSFRichTextString runs = type == CellType.STRING
                ? cell.getRichStringCellValue()
                : new HSSFRichTextString(
                        type == CellType.NUMERIC
                                ? format.formatRawCellContents(
                                        cell.getNumericCellValue(),
                                        cell.getCellStyle().getDataFormat(),
                                        cell.getCellStyle().getDataFormatString())
                                : format.formatCellValue(cell));
        Inline text = new Inline(out);
        int font = cell.getCellStyle().getFontIndex();
        int from = 0;
        for (int i = 0; i < runs.numFormattingRuns(); i++) {
            int to = Math.min(runs.length(), runs.getIndexOfFormattingRun(i));
            add(runs.getString().substring(from, to), book.getFontAt(font), text);
            font = runs.getFontOfFormattingRun(i);
            from = to;
        }
        add(runs.getString().substring(from), book.getFontAt(font), text);
        return text.take();
    }

    private static void add(String run, Font font, Inline text) {
        text.add(
                Symbols.shown(run, font.getFontName()),
                font.getStrikeout() ? Look.STRUCK : font.getTypeOffset() == Font.SS_SUPER ? Look.RAISED : Look.PLAIN,
                "");
    }
}
