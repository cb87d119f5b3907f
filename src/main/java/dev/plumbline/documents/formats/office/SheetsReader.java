package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Reads XLSX as a stream, with each cell as the spreadsheet shows it. */
public final class SheetsReader extends RichText implements XSSFSheetXMLHandler.SheetContentsHandler {
    private static final int LAST_COLUMN = 16_383;

    private record CellLook(String font, boolean isStruck, boolean isWhiteOnPaper) {
        static final CellLook PLAIN = new CellLook("", false, false);

        static CellLook of(XSSFCellStyle style) {
            XSSFColor colour = style.getFont().getXSSFColor();
            return new CellLook(
                    style.getFont().getFontName(),
                    style.getFont().getStrikeout(),
                    colour != null
                            && !colour.hasTint()
                            && !colour.isAuto()
                            && style.getCoreXf().getFillId() == 0
                            && (colour.isThemed()
                                    ? colour.getTheme() == 0
                                    : String.valueOf(colour.getARGBHex()).endsWith("FFFFFF")));
        }
    }

    private final OutlineBuilder out;
    private final SheetCells cells;
    private final PackagePart part;
    private final @Nullable StylesTable styles;
    private int row;
    private int column;
    private final List<CellAddress> white = new ArrayList<>();
    private final List<CellRangeAddress> conditional = new ArrayList<>();
    private final Map<String, CellLook> looks = new HashMap<>();
    private CellLook look = CellLook.PLAIN;
    private boolean lacksValue;
    private boolean isInValue;
    private boolean isText;

    private SheetsReader(OutlineBuilder out, PackagePart part, @Nullable StylesTable styles) {
        super(out);
        this.out = out;
        this.cells = new SheetCells(out);
        this.part = part;
        this.styles = styles;
    }

    public static void read(byte[] bytes, OutlineBuilder out)
            throws IOException, OpenXML4JException, SAXException, ParserConfigurationException {
        try (OPCPackage file = OPCPackage.open(new ByteArrayInputStream(bytes))) {
            XSSFReader workbook = new XSSFReader(file);
            ReadOnlySharedStringsTable strings = new ReadOnlySharedStringsTable(file, false);
            for (PackagePart shared : file.getPartsByContentType(XSSFRelation.SHARED_STRINGS.getContentType())) {
                RichText joined = new RichText(out);
                joined.setContentHandler(strings); // which starts its table anew
                parse(shared.getInputStream(), joined);
            }
            StylesTable styles = workbook.getStylesTable();
            Element book = Jsoup.parse(workbook.getWorkbookData(), null, "", Parser.xmlParser());
            NumberFormats formats = new NumberFormats(book.selectFirst("*|workbookPr[date1904~=1|true]") != null);
            List<String> hidden = book.select("*|sheet[state~=(?i)hidden]").eachAttr("name");
            for (XSSFReader.SheetIterator sheets = workbook.getSheetIterator(); sheets.hasNext(); ) {
                InputStream in = sheets.next();
                if (hidden.contains(sheets.getSheetName())) {
                    in.close();
                    SheetCells.leaveOut(sheets.getSheetName(), out);
                    continue;
                }
                SheetsReader sheet = new SheetsReader(out, sheets.getSheetPart(), styles);
                sheet.setContentHandler(new XSSFSheetXMLHandler(styles, strings, sheet, formats, false));
                parse(in, sheet);
                SheetDrawings drawings = new SheetDrawings(sheet.part, out);
                drawings.addTo(sheet.cells);
                sheet.cells.hideWhite(
                        sheet.white,
                        Stream.concat(sheet.conditional.stream(), drawings.tables())
                                .toList());
                sheet.cells.addUnder(sheets.getSheetName());
                drawings.addGraphics();
            }
            file.getPackageProperties().getModifiedProperty().ifPresent(out::date);
        }
    }

    private static void parse(InputStream in, ContentHandler handler)
            throws IOException, SAXException, ParserConfigurationException {
        try (in) {
            XMLReader xml = XMLHelper.newXMLReader();
            xml.setContentHandler(handler);
            xml.parse(new InputSource(in));
        }
    }

    @Override
    public void startElement(String uri, String name, String qualifiedName, Attributes attributes) throws SAXException {
        super.startElement(uri, name, qualifiedName, attributes);
        boolean isHidden = "1".equals(attributes.getValue("hidden")) || "true".equals(attributes.getValue("hidden"));
        isInValue = name.equals("v");
        switch (name) {
            case "mergeCell" -> cells.merge(CellRangeAddress.valueOf(attributes.getValue("ref")));
            case "c" -> look = lookOf(attributes.getValue("s"));
            case "conditionalFormatting" ->
                Words.setOf(requireNonNullElse(attributes.getValue("sqref"), "A1"))
                        .forEach(range -> conditional.add(CellRangeAddress.valueOf(range)));
            case "f" -> lacksValue = true;
            case "oleObject" -> out.remark(OutlineBuilder.EMBEDDED);
            case "hyperlink" -> link(attributes);

            default -> {}
        }
        if (isHidden && name.equals("row")) {
            cells.hideRow(row);
        } else if (isHidden && name.equals("col")) {
            cells.hideColumns(
                    Integer.parseInt(attributes.getValue("min")) - 1,
                    Math.min(LAST_COLUMN, Integer.parseInt(attributes.getValue("max")) - 1));
        }
        isText = name.equals("c") ? "str".equals(attributes.getValue("t")) : isText;
        lacksValue &= !(isInValue && isText); // a formula may rightly give an empty text
    }

    @Override
    public void characters(char[] letters, int start, int length) throws SAXException {
        lacksValue &= !isInValue;
        super.characters(letters, start, length);
    }

    @Override
    public void endElement(String uri, String name, String qualifiedName) throws SAXException {
        isInValue = false;
        super.endElement(uri, name, qualifiedName);
        if (name.equals("c") && lacksValue) {
            out.remark(
                    "formulas with no stored value were left out; open the file in a spreadsheet program and save it");
            lacksValue = false;
        }
    }

    private CellLook lookOf(@Nullable String style) {
        return style == null
                ? CellLook.PLAIN
                : looks.computeIfAbsent(
                        style,
                        number -> Optional.ofNullable(styles)
                                .map(table -> table.getStyleAt(Integer.parseInt(number)))
                                .filter(found -> found.getFontIndex()
                                        < requireNonNull(styles).getFonts().size())
                                .map(CellLook::of)
                                .orElse(CellLook.PLAIN));
    }

    private void link(Attributes attributes) {
        String id = attributes.getValue(PackageRelationshipTypes.CORE_PROPERTIES_ECMA376_NS, "id");
        PackageRelationship target = id == null ? null : part.getRelationship(id);
        if (target != null) {
            CellRangeAddress range = CellRangeAddress.valueOf(attributes.getValue("ref"));
            cells.link(
                    range.getFirstRow(),
                    range.getFirstColumn(),
                    target.getTargetURI().toString());
        }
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
        if (look.isStruck() && value != null && !value.isBlank()) {
            out.remark(OutlineBuilder.STRUCK);
        } else if (value != null && !lacksValue) {
            cells.put(row, column, Symbols.shown(value, look.font()));
            if (look.isWhiteOnPaper()) {
                white.add(new CellAddress(row, column));
            }
        }
    }
}
