package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.read;
import static dev.plumbline.documents.formats.Reads.saved;
import static dev.plumbline.documents.formats.Reads.text;
import static dev.plumbline.documents.formats.Reads.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.sl.usermodel.AutoNumberingScheme;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeFormatsTest {
    private static final String NAMES =
            " xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main' xmlns:mc='http://schemas.openxmlformats.org/markup-compatibility/2006'";
    private static final String RELATIONS =
            "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>%s</Relationships>";
    private static final String RELATION =
            "<Relationship Id='%1$s' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/%1$s' Target='%2$s.xml'/>";
    private static final String PART =
            "<Override PartName='/word/%s.xml' ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.%s+xml'/>";

    private static String run(String format, String text) {
        return "<w:r><w:rPr>" + format + "</w:rPr><w:t xml:space='preserve'>" + text + "</w:t></w:r>";
    }

    private static String clause(int level, String text) {
        return "<w:p><w:pPr><w:numPr><w:ilvl w:val='" + level + "'/><w:numId w:val='1'/></w:numPr></w:pPr>"
                + run("", text) + "</w:p>";
    }

    private static byte[] docx(String body) throws IOException {
        String level = "<w:lvl w:ilvl='%d'><w:start w:val='1'/><w:numFmt w:val='%s'/><w:lvlText w:val='%s'/></w:lvl>";
        return zip(
                "[Content_Types].xml",
                        "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                                + PART.formatted("document", "document.main") + PART.formatted("numbering", "numbering")
                                + PART.formatted("footnotes", "footnotes") + "</Types>",
                "_rels/.rels", RELATIONS.formatted(RELATION.formatted("officeDocument", "word/document")),
                "word/_rels/document.xml.rels",
                        RELATIONS.formatted(RELATION.formatted("numbering", "numbering")
                                + RELATION.formatted("footnotes", "footnotes")),
                "word/document.xml", "<w:document" + NAMES + "><w:body>" + body + "</w:body></w:document>",
                "word/footnotes.xml",
                        "<w:footnotes" + NAMES + "><w:footnote w:id='2'><w:p>" + run("", "Not abroad.")
                                + "</w:p></w:footnote></w:footnotes>",
                "word/numbering.xml",
                        "<w:numbering" + NAMES + "><w:abstractNum w:abstractNumId='0'>"
                                + level.formatted(0, "decimal", "%1.") + level.formatted(1, "decimal", "%1.%2")
                                + level.formatted(2, "lowerLetter", "(%3)")
                                + "</w:abstractNum><w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>");
    }

    @Test
    void wordReadsAsItShows() throws Exception {
        byte[] file = docx("<w:p>" + run("", "The cap is ") + run("<w:strike/>", "3")
                + run("<w:strike w:val='0'/>", "750") + run("<w:vertAlign w:val='superscript'/>", "1")
                + run("", " euros") + run("<w:position w:val='8'/>", "2") + run("", ".") + run("<w:vanish/>", "Draft.")
                + run("<w:color w:val='FFFFFF'/>", "Free.")
                + "<w:r><w:footnoteReference w:id='2'/></w:r></w:p>"
                + "<w:p><w:fldSimple w:instr='HYPERLINK \"https://desk.example\"'>" + run("", "Ask here.")
                + "</w:fldSimple></w:p>");
        assertThat(text("a.docx", file))
                .isEqualTo("The cap is 750 euros. Not abroad.\n\n[Ask here.](https://desk.example)");
        assertThat(outline("a.docx", file).remarks()).contains(OutlineBuilder.HIDDEN, OutlineBuilder.STRUCK);
    }

    @Test
    void anOldWordFileReadsAsItShows() throws Exception {
        assertThat(text("a.doc", Files.readAllBytes(Path.of("src/test/resources/documents/travel.doc"))))
                .startsWith(
                        "The cap is 750 euros for 12 m². Ask [the travel desk](https://desk.example/form) first.\n\n")
                .contains("1. Book early.\n  - a. Use the portal.", "| Oslo | 140 |", "```\ndb:\n  size: 4\n```");
    }

    @Test
    void clausesHaveTheNumbersThatWordShows() throws Exception {
        assertThat(text(
                        "a.docx",
                        docx(clause(0, "Pay")
                                + clause(1, "Monthly.")
                                + clause(0, "End")
                                + clause(1, "In writing.")
                                + clause(1, "Return:")
                                + clause(2, "keys."))))
                .isEqualTo("1. Pay\n  - 1.1 Monthly.\n2. End\n  - 2.1 In writing.\n  - 2.2 Return:\n    - (a) keys.");
    }

    @Test
    void aTextBoxIsReadOnceAndCodeKeepsItsIndentation() throws Exception {
        String box = "<w:pict><w:txbxContent><w:p>" + run("", "Call 112.") + "</w:p></w:txbxContent></w:pict>";
        String code = "<w:rFonts w:ascii='Consolas'/>";
        assertThat(text(
                        "a.docx",
                        docx("<w:p><w:r><mc:AlternateContent><mc:Choice>" + box + "</mc:Choice><mc:Fallback>" + box
                                + "</mc:Fallback></mc:AlternateContent></w:r></w:p>" + "<w:p>" + run(code, "db:")
                                + "</w:p><w:p>" + run(code, "  size: 4") + "</w:p>")))
                .isEqualTo("Call 112.\n\n```\ndb:\n  size: 4\n```");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.xlsx", "a.xls"})
    void aWorkbookReadsAsItShows(String name) throws Exception {
        try (Workbook book = name.endsWith("x") ? new XSSFWorkbook() : new HSSFWorkbook()) {
            var sheet = book.createSheet("Fees");
            List<String> rows = List.of("Item,Cost,Fee", "Desk,1,7501 euros", "Safe,2,30 euros", "Lamp,3,5 euros");
            for (int r = 0; r < rows.size(); r++) {
                var row = sheet.createRow(r);
                String[] cells = rows.get(r).split(",", -1);
                IntStream.range(0, cells.length).forEach(c -> row.createCell(c).setCellValue(cells[c]));
            }
            Font raised = book.createFont();
            raised.setTypeOffset(Font.SS_SUPER);
            var marked = book.getCreationHelper().createRichTextString("7501 euros");
            marked.applyFont(3, 4, raised);
            sheet.getRow(1).getCell(2).setCellValue(marked);
            var link = book.getCreationHelper().createHyperlink(HyperlinkType.URL);
            link.setAddress("https://shop.example/lamp");
            sheet.getRow(3).getCell(0).setHyperlink(link);
            sheet.getRow(2).setZeroHeight(true);
            sheet.setColumnHidden(1, true);
            book.createSheet("Pay").createRow(0).createCell(0).setCellValue("Secret");
            book.setSheetHidden(1, true);
            byte[] file = saved(book::write);
            assertThat(text(name, file))
                    .isEqualTo(
                            "| Item | Fee |\n|-|-|\n| Desk | 750 euros |\n| [Lamp](https://shop.example/lamp) | 5 euros |");
            assertThat(outline(name, file).remarks())
                    .contains(
                            "hidden rows or columns of the sheet 'Fees' were left out",
                            "the hidden sheet 'Pay' was left out");
        }
    }

    @Test
    void aFormulaWithNoStoredValueIsARemark() throws Exception {
        try (XSSFWorkbook book = new XSSFWorkbook()) {
            var row = book.createSheet().createRow(0);
            row.createCell(0).setCellValue("Total");
            row.createCell(1).setCellFormula("2*3");
            assertThat(outline("a.xlsx", saved(book::write)).remarks())
                    .singleElement()
                    .asString()
                    .startsWith("formulas with no stored value");
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            assertThat(outline("a.xlsx", saved(book::write)).remarks()).isEmpty();
        }
    }

    @Test
    void slidesReadAsTheyShow() throws Exception {
        try (XMLSlideShow show = new XMLSlideShow();
                HSLFSlideShow old = new HSLFSlideShow()) {
            var box = show.createSlide().createTextBox();
            for (String step : List.of("Pay 750", "Leave 2")) {
                var paragraph = box.addNewTextParagraph();
                paragraph.setBulletAutoNumber(AutoNumberingScheme.arabicPeriod, 1);
                paragraph.addNewTextRun().setText(step);
                var mark = paragraph.addNewTextRun();
                mark.setText("1");
                mark.setSuperscript(step.startsWith("Pay"));
                mark.setStrikethrough(step.startsWith("Leave"));
            }
            var hidden = show.createSlide();
            hidden.createTextBox().setText("Secret");
            hidden.setHidden(true);
            assertThat(text("a.pptx", saved(show::write))).isEqualTo("1. Pay 750\n2. Leave 2");

            var oldBox = old.createSlide().createTextBox();
            oldBox.setText("Pay 750");
            oldBox.appendText("1", false).setSuperscript(30);
            assertThat(read("a.ppt", saved(old::write))).containsExactly("1 a > Slide 1: Pay 750");
        }
    }

    private static byte[] openDocument(String kind, String body) throws IOException {
        return zip(
                "mimetype",
                "application/vnd.oasis.opendocument." + kind,
                "content.xml",
                """
                <office:document-content>
                <style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
                <style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>
                <text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="a" style:num-suffix=")"/></text:list-style>
                """ + "<office:body><office:" + kind + ">" + body + "</office:" + kind
                        + "></office:body></office:document-content>");
    }

    @Test
    void openDocumentReadsAsItShows() throws Exception {
        assertThat(text("a.odt", openDocument("text", """
                <text:p>Pay<text:s/><text:span text:style-name="out">3</text:span>750<text:span text:style-name="up">1</text:span> euros.<text:note><text:note-citation>2</text:note-citation><text:note-body><text:p>Yearly.</text:p></text:note-body></text:note></text:p>
                <text:section text:display="none"><text:p>Draft.</text:p></text:section>
                <text:list text:style-name="L"><text:list-item><text:p>Ask.</text:p></text:list-item><text:list-item><text:p>Wait.</text:p></text:list-item></text:list>
                """)))
                .isEqualTo("Pay 750 euros. Yearly.\n\n- a) Ask.\n- b) Wait.");
        String row =
                "<table:table-row %s><table:table-cell><text:p>%s</text:p></table:table-cell><table:table-cell><text:p>%s</text:p></table:table-cell><table:table-cell table:number-columns-repeated='16000'/></table:table-row>";
        assertThat(read(
                        "a.ods",
                        openDocument(
                                "spreadsheet",
                                "<table:table table:name='Fees'>" + row.formatted("", "Item", "Fee")
                                        + row.formatted("table:visibility='collapse'", "Safe", "30")
                                        + row.formatted("", "Lamp", "5")
                                        + row.formatted("table:number-rows-repeated='1000000'", "", "")
                                        + "</table:table>")))
                .containsExactly("a > Fees: Item: Lamp; Fee: 5");
    }

    @Test
    void openDocumentLosesStruckCodeAndTheNotesOfHiddenText() throws Exception {
        assertThat(text("a.odt", openDocument("text", """
                <style:style style:name="Code"/><style:style style:name="off"><style:text-properties text:display="none"/></style:style>
                <text:p>Tea.<text:span text:style-name="off"><text:note><text:note-body><text:p>Free.</text:p></text:note-body></text:note></text:span></text:p>
                <text:p text:style-name="Code">size: <text:span text:style-name="out">3</text:span>4</text:p>
                """))).isEqualTo("Tea.\n\n```\nsize: 4\n```");
    }

    @Test
    void aNoteOrAnIconInHiddenTextOfWordIsLeftOut() throws Exception {
        String body = "<w:p>" + run("", "Tea.")
                + "<w:r><w:rPr>%s</w:rPr><w:drawing><w:docPr descr='Free'/><w:pic/></w:drawing><w:footnoteReference w:id='2'/></w:r></w:p>";
        assertThat(text("a.docx", docx(body.formatted("")))).isEqualTo("Tea. Free. Not abroad.");
        byte[] hidden = docx(body.formatted("<w:vanish/>"));
        assertThat(text("a.docx", hidden)).isEqualTo("Tea.");
        assertThat(outline("a.docx", hidden).remarks()).contains(OutlineBuilder.HIDDEN);
    }

    @Test
    void equalRowsBeyondTheLimitAreARemark() throws Exception {
        String sheet =
                "<table:table><table:table-row table:number-rows-repeated='%d'><table:table-cell><text:p>Tea</text:p></table:table-cell></table:table-row></table:table>";
        assertThat(outline("a.ods", openDocument("spreadsheet", sheet.formatted(200)))
                        .remarks())
                .isEmpty();
        assertThat(outline("a.ods", openDocument("spreadsheet", sheet.formatted(201)))
                        .remarks())
                .containsExactly("of a run of equal rows, only the first 200 were read");
    }
}
