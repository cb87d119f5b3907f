package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.poi.hssf.usermodel.HSSFCell;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;

/** Reads XLS, the format of Excel 97 to 2003. */
public final class OldSheetsReader {
    private OldSheetsReader() {}

    public static void read(byte[] bytes, OutlineBuilder out) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook(new ByteArrayInputStream(bytes))) {
            DataFormatter format = SheetCells.formatter();
            for (Sheet sheet : book) {
                if (book.getSheetVisibility(book.getSheetIndex(sheet)) != SheetVisibility.VISIBLE) {
                    SheetCells.leaveOut(sheet.getSheetName(), out);
                    continue;
                }
                SheetCells cells = new SheetCells(out);
                sheet.forEach(row -> row.forEach(cell -> {
                    cells.put(row.getRowNum(), cell.getColumnIndex(), text((HSSFCell) cell, book, format, out));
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
                cells.addUnder(sheet.getSheetName());
            }
            out.date(
                    book.getSummaryInformation() == null
                            ? null
                            : book.getSummaryInformation().getLastSaveDateTime());
        }
    }

    private static String text(HSSFCell cell, HSSFWorkbook book, DataFormatter format, OutlineBuilder out) {
        HSSFRichTextString runs = cell.getCellType() == CellType.STRING
                ? cell.getRichStringCellValue()
                : new HSSFRichTextString(format.formatCellValue(cell));
        Inline text = new Inline(out);
        int font = cell.getCellStyle().getFontIndex();
        int from = 0;
        for (int i = 0; i < runs.numFormattingRuns(); i++) {
            int to = Math.min(runs.length(), runs.getIndexOfFormattingRun(i));
            text.add(runs.getString().substring(from, to), SheetCells.look(book.getFontAt(font)), "");
            font = runs.getFontOfFormattingRun(i);
            from = to;
        }
        text.add(runs.getString().substring(from), SheetCells.look(book.getFontAt(font)), "");
        return text.take();
    }
}
