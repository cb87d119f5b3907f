package dev.plumbline.documents.formats;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Reads XLSX as a stream, with each cell as the spreadsheet shows it. */
final class SheetsReader implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final NavigableMap<Integer, NavigableMap<Integer, String>> rows = new TreeMap<>();
    private int row;
    private int column;

    private SheetsReader() {}

    static Outline read(byte[] bytes)
            throws IOException, OpenXML4JException, SAXException, ParserConfigurationException {
        List<Block> blocks = new ArrayList<>();
        try (OPCPackage file = OPCPackage.open(new ByteArrayInputStream(bytes))) {
            XSSFReader workbook = new XSSFReader(file);
            ReadOnlySharedStringsTable strings = new ReadOnlySharedStringsTable(file, false);
            StylesTable styles = workbook.getStylesTable();
            DataFormatter format = new DataFormatter(Locale.US);
            format.addFormat(
                    "m/d/yy",
                    new SimpleDateFormat(
                            "yyyy-MM-dd", Locale.US)); // the one format that depends on the reader's country
            for (XSSFReader.SheetIterator sheets = workbook.getSheetIterator(); sheets.hasNext(); ) {
                SheetsReader sheet = new SheetsReader();
                XMLReader xml = XMLHelper.newXMLReader();
                xml.setContentHandler(new XSSFSheetXMLHandler(styles, strings, sheet, format, false) {
                    @Override
                    public void startElement(String uri, String name, String qualifiedName, Attributes attributes)
                            throws SAXException {
                        if (name.equals("mergeCell")) {
                            sheet.merge(CellRangeAddress.valueOf(attributes.getValue("ref")));
                        }
                        super.startElement(uri, name, qualifiedName, attributes);
                    }
                });
                try (InputStream in = sheets.next()) {
                    xml.parse(new InputSource(in));
                }
                List<Block> content = Grid.blocks(sheet.cells(), null);
                if (!content.isEmpty()) {
                    blocks.add(Block.heading(2, sheets.getSheetName(), null));
                    blocks.addAll(content);
                }
            }
        }
        return Outline.of(blocks);
    }

    @Override
    public void startRow(int number) {
        row = number;
        column = -1;
    }

    @Override
    public void endRow(int number) {
        // Rows are kept as their cells arrive.
    }

    @Override
    public void cell(@Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
        column = reference == null ? column + 1 : new CellReference(reference).getCol();
        if (value != null && !value.isBlank()) {
            rows.computeIfAbsent(row, each -> new TreeMap<>()).put(column, value);
        }
    }

    /** A merged cell's value holds for each row that it spans. */
    private void merge(CellRangeAddress range) {
        String value = rows.getOrDefault(range.getFirstRow(), Collections.emptyNavigableMap())
                .get(range.getFirstColumn());
        if (value != null) {
            rows.subMap(range.getFirstRow(), false, range.getLastRow(), true)
                    .values()
                    .forEach(cells -> cells.putIfAbsent(range.getFirstColumn(), value));
        }
    }

    /** Empty columns at the left are dropped, and a run of empty rows becomes one. */
    private List<List<String>> cells() {
        int left = rows.values().stream().mapToInt(NavigableMap::firstKey).min().orElse(0);
        List<List<String>> grid = new ArrayList<>();
        rows.forEach((number, cells) -> {
            if (!rows.containsKey(number - 1)) {
                grid.add(List.of());
            }
            grid.add(IntStream.rangeClosed(left, cells.lastKey())
                    .mapToObj(each -> cells.getOrDefault(each, ""))
                    .toList());
        });
        return grid;
    }
}
