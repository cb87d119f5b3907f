package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.saved;
import static dev.plumbline.documents.formats.Reads.text;
import static dev.plumbline.documents.formats.Reads.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.office.SecondReading;
import dev.plumbline.documents.formats.office.StrictFiles;
import dev.plumbline.documents.formats.outline.Block;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.awt.Color;
import java.awt.Rectangle;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.poi.hssf.usermodel.HSSFClientAnchor;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFAutoShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextBox;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.unit.DataSize;

/** What a person sees in Word, Excel and PowerPoint, where the file holds something else. */
class WhatOfficeShowsTest {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";

    /** In the Strict form, so every test here reads that too. */
    private static byte[] word(String body, String partName, String part) throws IOException {
        String relationships =
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'><Relationship Id='r1' Type='"
                        + STRICT + "officeDocument/relationships/%s' Target='%s'/></Relationships>";
        return zip(
                "[Content_Types].xml",
                """
                <Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>
                <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>
                <Default Extension='html' ContentType='text/html'/><Default Extension='xml' ContentType='application/xml'/>
                <Override PartName='/word/document.xml' ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>""",
                "_rels/.rels",
                relationships.formatted("officeDocument", "word/document.xml"),
                "word/_rels/document.xml.rels",
                relationships.formatted("aFChunk", partName),
                "word/" + partName,
                part,
                "word/document.xml",
                "<w:document xmlns:w='%1$swordprocessingml/main' xmlns:m='%1$sofficeDocument/math' xmlns:r='%1$sofficeDocument/relationships' xmlns:a='%1$sdrawingml/main'><w:body>%2$s</w:body></w:document>"
                        .formatted(STRICT, body));
    }

    private static String paragraph(String runs) throws Exception {
        return text("a.docx", word("<w:p>" + runs + "</w:p>", "part.html", "unused"));
    }

    private static String run(String text) {
        return "<w:r><w:t xml:space='preserve'>" + text + "</w:t></w:r>";
    }

    @Test
    void aSymbolFontGivesWhatItShows() throws Exception {
        assertThat(paragraph(run("Keep 40 ") + "<w:r><w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr><w:t>m</w:t></w:r>"
                        + run("l at ")
                        + "<w:r><w:sym w:font='Symbol' w:char='F0A3'/><w:sym w:font='Symbol' w:char='F02D'/></w:r>"
                        + run("8 °C ") + "<w:r><w:sym w:font='Wingdings' w:char='F0FC'/></w:r>"))
                .isEqualTo("Keep 40 µl at ≤−8 °C ✓");
    }

    @Test
    void aFormFieldGivesItsState() throws Exception {
        String field = "<w:r><w:fldChar w:fldCharType='begin'><w:ffData>%s</w:ffData></w:fldChar></w:r>";
        assertThat(
                        paragraph(
                                field.formatted("<w:checkBox><w:default w:val='1'/></w:checkBox>")
                                        + run(" Tea ")
                                        + field.formatted(
                                                "<w:checkBox><w:default w:val='1'/><w:checked w:val='0'/></w:checkBox>")
                                        + run(" Cake, size ")
                                        + field.formatted(
                                                "<w:ddList><w:result w:val='1'/><w:listEntry w:val='small'/><w:listEntry w:val='large'/></w:ddList>")))
                .isEqualTo("☒ Tea ☐ Cake, size large");
    }

    @Test
    void aFormulaKeepsItsShape() throws Exception {
        assertThat(paragraph(run("The rate is") + """
                <m:oMath><m:f><m:fPr/><m:num><m:r><m:t>a+b</m:t></m:r></m:num>
                <m:den><m:sSup><m:e><m:r><m:t>2</m:t></m:r></m:e><m:sup><m:r><m:t>5</m:t></m:r></m:sup></m:sSup></m:den></m:f></m:oMath>""")).isEqualTo("The rate is (a+b)/(2^5)");
    }

    @Test
    void aPartInAnotherFormatIsReadWhereItStands() throws Exception {
        Outline outline = outline(
                "a.docx",
                word(
                        "<w:p>" + run("First.") + "</w:p><w:altChunk r:id='r1'/><w:p>" + run("Third.") + "</w:p>",
                        "part.html",
                        "<p>Second."));
        assertThat(outline.blocks()).extracting(Block::text).containsExactly("First.", "Second.", "Third.");
        assertThat(outline.remarks()).isEmpty();
    }

    @Test
    void aChartIsItsValuesAndSmartArtIsAList() throws Exception {
        assertThat(text(
                        "a.docx",
                        word(
                                "<w:p><w:r><a:graphicData><a:chart r:id='r1'/></a:graphicData></w:r></w:p>",
                                "part.xml",
                                """
                <chartSpace><chart><plotArea><barChart><ser><tx><v>Share</v></tx>
                <cat><pt idx='0'><v>North</v></pt><pt idx='1'><v>South</v></pt></cat>
                <val><numCache><formatCode>0%</formatCode><pt idx='1'><v>0.35</v></pt></numCache></val></ser></barChart></plotArea></chart></chartSpace>""")))
                .isEqualTo("|  | Share |\n|-|-|\n| South | 35% |");
        assertThat(text(
                        "a.docx",
                        word(
                                "<w:p><w:r><a:graphicData><a:relIds r:dm='r1'/></a:graphicData></w:r></w:p>",
                                "part.xml",
                                """
                <model><pt modelId='0' type='doc'/><pt modelId='2'><p><r><t>Buying</t></r></p></pt><pt modelId='1'><p><r><t>Finance</t></r></p></pt>
                <cxn srcId='1' destId='2'/><cxn srcId='0' destId='1'/></model>""")))
                .isEqualTo("- Finance\n  - Buying");
    }

    @Test
    void textThatOnlyASecondReadingFindsIsRemarkedOn() throws Exception {
        byte[] file = word(
                "<w:p>" + run("Hotels are booked centrally.") + "</w:p><w:p>" + run("Taxis need a receipt.") + "</w:p>",
                "part.html",
                "unused");
        OutlineBuilder partial = new OutlineBuilder();
        partial.paragraph("Hotels are booked centrally.", null);
        SecondReading.compare(StrictFiles.asTransitional(new Unpacker(DataSize.ofMegabytes(1)).zip(file)), partial);
        assertThat(partial.remarks()).containsExactly("some text was not read, such as 'Taxis need a receipt.'");
    }

    private static byte[] sheet(boolean isModern, BiConsumer<Workbook, Sheet> filling) throws IOException {
        try (Workbook book = WorkbookFactory.create(isModern)) {
            Sheet sheet = book.createSheet("S");
            sheet.createRow(0).createCell(0).setCellValue("Item");
            sheet.getRow(0).createCell(1).setCellValue("Value");
            sheet.createRow(1).createCell(0).setCellValue("Desk");
            sheet.getRow(1).createCell(1).setCellStyle(book.createCellStyle());
            filling.accept(book, sheet);
            return saved(book::write);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            "Open";;"Shut" | 0 | Shut
            0.0,,"M" | 7260000 | 7.3M
            '#,##0,' | 48200 | 48
            '#,##0;[Red]#,##0' | -1500 | -1,500
            '#,##0;(#,##0)' | -1500 | (1,500)
            [$CHF] 0.00 | 4.5 | CHF 4.50
            General" h" | 7.5 | 7.5 h
            [=1]"Yes";[=0]"No";General | 0 | No
            ;;; | 12 | ''
            """)
    void aNumberIsAsItsFormatShowsIt(String format, double value, String shown) throws Exception {
        for (boolean isModern : List.of(true, false)) {
            assertThat(text("a", sheet(isModern, (book, sheet) -> {
                        sheet.getRow(1).getCell(1).setCellValue(value);
                        sheet.getRow(1)
                                .getCell(1)
                                .getCellStyle()
                                .setDataFormat(book.createDataFormat().getFormat(format));
                    })))
                    .endsWith("| Desk | " + shown + " |");
        }
    }

    @Test
    void aWorkbookMayCountItsDaysFrom1904() throws Exception {
        assertThat(text("a.xlsx", sheet(true, (book, sheet) -> {
                    ((XSSFWorkbook) book).getCTWorkbook().getWorkbookPr().setDate1904(true);
                    sheet.getRow(1).getCell(1).setCellValue(LocalDate.of(2031, 5, 6));
                    sheet.getRow(1).getCell(1).getCellStyle().setDataFormat((short) 14);
                })))
                .endsWith("| Desk | 2031-05-06 |");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSheetsTextBoxIsReadAndItsWhiteTextIsNot(boolean isModern) throws Exception {
        byte[] file = sheet(isModern, (book, sheet) -> {
            Font white = book.createFont();
            white.setColor(IndexedColors.WHITE.getIndex());
            sheet.getRow(1).getCell(1).setCellValue("secret");
            sheet.getRow(1).getCell(1).getCellStyle().setFont(white);
            if (sheet instanceof XSSFSheet modern) {
                modern.createDrawingPatriarch()
                        .createTextbox(new XSSFClientAnchor())
                        .setText("Prices are net.");
            } else {
                ((HSSFSheet) sheet)
                        .createDrawingPatriarch()
                        .createTextbox(new HSSFClientAnchor())
                        .setString(new HSSFRichTextString("Prices are net."));
            }
        });
        assertThat(text("a", file)).endsWith("| Desk |  |\n\nPrices are net.");
        assertThat(outline("a", file).remarks()).containsExactly(OutlineBuilder.HIDDEN);
    }

    private static XSLFTextBox box(XSLFSlide slide, int x, int y, String text) {
        XSLFTextBox box = slide.createTextBox();
        box.setAnchor(new Rectangle(x, y, 200, 40));
        box.setText(text);
        return box;
    }

    private static String slide(Consumer<XSLFSlide> filling) throws Exception {
        try (XMLSlideShow show = new XMLSlideShow()) {
            filling.accept(show.createSlide());
            return text("a.pptx", saved(show::write)).replace("\n\n", " / ");
        }
    }

    @Test
    void cardsAreReadDownwardsAndLabelledRowsAcross() throws Exception {
        assertThat(slide(slide -> {
                    box(slide, 300, 150, "Comes with a second screen.");
                    box(slide, 20, 100, "Basic");
                    box(slide, 300, 100, "Pro");
                    box(slide, 20, 150, "Comes with a keyboard alone.");
                }))
                .isEqualTo("Basic / Comes with a keyboard alone. / Pro / Comes with a second screen.");
        assertThat(slide(slide -> {
                    box(slide, 300, 150, "Comes with a second screen.");
                    box(slide, 20, 100, "Basic");
                    box(slide, 20, 150, "Pro");
                    box(slide, 300, 100, "Comes with a keyboard alone.");
                }))
                .isEqualTo("Basic / Comes with a keyboard alone. / Pro / Comes with a second screen.");
    }

    @Test
    void textThatASlideDoesNotShowIsLeftOut() throws Exception {
        assertThat(slide(slide -> {
                    box(slide, 20, 20, "Seen.");
                    box(slide, -900, 20, "Beside the slide.");
                    box(slide, 20, 100, "White on white.")
                            .getTextParagraphs()
                            .get(0)
                            .getTextRuns()
                            .get(0)
                            .setFontColor(Color.WHITE);
                    box(slide, 20, 200, "Covered.");
                    XSLFAutoShape cover = slide.createAutoShape();
                    cover.setAnchor(new Rectangle(10, 190, 300, 60));
                    cover.setFillColor(Color.BLACK);
                }))
                .isEqualTo("Seen.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whiteTextIsLeftOutOfEveryRowThatItsCellSpans(boolean isModern) throws Exception {
        assertThat(text("a", sheet(isModern, (book, sheet) -> {
                    Font white = book.createFont();
                    white.setColor(IndexedColors.WHITE.getIndex());
                    sheet.getRow(1).getCell(1).setCellValue("secret");
                    sheet.getRow(1).getCell(1).getCellStyle().setFont(white);
                    sheet.createRow(2).createCell(0).setCellValue("Lamp");
                    sheet.addMergedRegion(new CellRangeAddress(1, 2, 1, 1));
                })))
                .endsWith("| Desk |  |\n| Lamp |  |");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theValuesUnderAMergedCellAreLeftOut(boolean isModern) throws Exception {
        byte[] file = sheet(isModern, (book, sheet) -> {
            sheet.getRow(1).getCell(1).setCellValue(30);
            sheet.getRow(1).createCell(2).setCellValue(77);
            sheet.createRow(2).createCell(0).setCellValue("Lamp");
            sheet.getRow(2).createCell(1).setCellValue(99);
            sheet.addMergedRegion(new CellRangeAddress(1, 2, 1, 2));
        });
        assertThat(text("a", file)).isEqualTo("| Item | Value |\n|-|-|\n| Desk | 30 |\n| Lamp | 30 |");
        assertThat(outline("a", file).remarks()).containsExactly(OutlineBuilder.HIDDEN);
    }
}
