package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.pdf;
import static dev.plumbline.documents.formats.Reads.read;
import static dev.plumbline.documents.formats.Reads.saved;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.documents.formats.outline.Unreadable;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xslf.usermodel.SlideLayout;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.STMerge;

class ReadersTest {

    private static byte[] scan() throws IOException {
        BufferedImage picture = new PDFRenderer(
                        Loader.loadPDF(saved(pdf("72 600 18 Hotels are refunded up to 140 euros a night.")::save)))
                .renderImage(0, 2);
        try (PDDocument document = new PDDocument()) {
            document.addPage(new PDPage());
            try (PDPageContentStream out = new PDPageContentStream(document, document.getPage(0))) {
                out.drawImage(LosslessFactory.createFromImage(document, picture), 0, 0, 612, 792);
            }
            return saved(document::save);
        }
    }

    @Test
    void aPdfKeepsItsPagesHeadingsColumnsAndRowsButNotItsPageHeaders() throws Exception {
        String furniture = "72 770 9 Company confidential\n300 30 9 Page %d of 2\n";
        PDDocument document = pdf(
                furniture.formatted(1)
                        + "72 660 18 Travel\n72 630 11 Hotels are re-\n72 617 11 funded in full.\n320 630 11 Claims are due\n320 617 11 within 21 days.",
                furniture.formatted(2)
                        + "72 630 11 City\n200 630 11 Limit\n72 615 11 Paris\n200 615 11 140\n72 600 11 Rome\n200 600 11 120");
        assertThat(read("a.PDF", saved(document::save)))
                .containsExactly(
                        "1 Travel: Hotels are refunded in full.",
                        "1 Travel: Claims are due within 21 days.",
                        "2 Travel: City: Paris; Limit: 140",
                        "2 Travel: City: Rome; Limit: 120");
    }

    @Test
    void justifiedTextInACellMakesNoColumns() throws Exception {
        PDDocument document = pdf(
                "72 630 10 City\n200 630 10 Rule\n400 630 10 Limit\n72 615 10 Paris\n200 615 10 Book two weeks ahead\n400 615 10 140\n"
                        + "72 600 10 Rome\n200 600 10 Ask\n230 600 10 the\n260 600 10 desk\n400 600 10 120");
        assertThat(read("a.pdf", saved(document::save))).endsWith("1 a: City: Rome; Rule: Ask the desk; Limit: 120");
    }

    @Test
    void remarksAboveAHeaderAndUnusualSpacesChangeNothing() throws Unreadable {
        assertThat(read("a.csv", "Exported,Monday\n\nCity,Room,Limit\nRome,Single,120".getBytes(UTF_8)))
                .endsWith("a: City: Rome; Room: Single; Limit: 120");
        assertThat(read("a.md", "#\u00a0Meals\nTea.".getBytes(UTF_8))).containsExactly("Meals: Tea.");
    }

    @Test
    void aDocxKeepsItsHeadingsAndMergedCells() throws Exception {
        XWPFDocument document = new XWPFDocument();
        document.createHeader(org.apache.poi.wp.usermodel.HeaderFooterType.DEFAULT)
                .createParagraph()
                .createRun()
                .setText("Confidential");
        var heading = document.createParagraph();
        heading.setStyle("Heading1");
        heading.createRun().setText("Travel");
        var table = document.createTable(3, 3);
        List<String> cells = List.of("Country", "City", "Limit", "Italy", "Rome", "120", "", "Milan", "130");
        IntStream.range(0, 9).forEach(i -> table.getRow(i / 3).getCell(i % 3).setText(cells.get(i)));
        table.getRow(2).getCell(0).getCTTc().addNewTcPr().addNewVMerge().setVal(STMerge.CONTINUE);
        assertThat(read("a.docx", saved(document::write)))
                .containsExactly(
                        "Travel: Country: Italy; City: Rome; Limit: 120",
                        "Travel: Country: Italy; City: Milan; Limit: 130");
    }

    @Test
    void eachSlideIsAPage() throws Exception {
        XMLSlideShow show = new XMLSlideShow();
        for (String topic : List.of("Hotels", "Trains")) {
            var slide = show.createSlide(show.getSlideMasters().get(0).getLayout(SlideLayout.TITLE_AND_CONTENT));
            slide.getPlaceholder(0).setText(topic);
            slide.getPlaceholder(1).setText("Book early");
        }
        assertThat(read("deck.pptx", saved(show::write)))
                .containsExactly("1 deck > Hotels: Book early", "2 deck > Trains: Book early");
    }

    @Test
    void aSheetHasTitlesTwoRowHeadersAndSeveralTables() throws Exception {
        XSSFWorkbook book = new XSSFWorkbook();
        var sheet = book.createSheet("Limits");
        List<String> rows = List.of(
                "Travel limits",
                "",
                "City,2026,",
                ",Hotel,Meals",
                "Rome,120,40",
                "",
                "Milan,,45",
                "",
                "Class,Hours",
                "Economy,8");
        for (int r = 0; r < rows.size(); r++) {
            var row = sheet.createRow(r + 1);
            String[] cells = rows.get(r).split(",", -1);
            IntStream.range(0, cells.length).forEach(c -> row.createCell(c + 1).setCellValue(cells[c]));
        }
        sheet.addMergedRegion(new CellRangeAddress(3, 3, 2, 3));
        assertThat(read("a.xlsx", saved(book::write)))
                .containsExactly(
                        "a > Limits: Travel limits",
                        "a > Limits: City: Rome; 2026 Hotel: 120; 2026 Meals: 40",
                        "a > Limits: City: Milan; 2026 Meals: 45",
                        "a > Limits: Class: Economy; Hours: 8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            UTF-8          # City,Limit~Zürich,"1,5"
            x-UTF-16LE-BOM # City\tLimit~~Zürich\t1,5~
            windows-1252   # sep=;~City;Limit;~Zürich;1,5;
            UTF-8          # \uFEFFLimits, by city;~;~City;Limit~Zürich;1,5
            """)
    void aCsvReadsTheSameHoweverItWasSaved(String charset, String text) throws Unreadable {
        assertThat(read("a.CSV", text.replace("~", "\r\n").getBytes(Charset.forName(charset))))
                .endsWith("a: City: Zürich; Limit: 1,5");
    }

    @Test
    void aPageIsItsContentAlone() throws Unreadable {
        String html =
                "<html><title>Site</title><header>Log in</header><nav>Home</nav><h1>Café</h1><script>x()</script><p>Tea is €2.</p>"
                        + "<table><tr><th>Day<th>Dish<tr><td rowspan=2>Monday<td>Soup<tr><td>Cake</table><footer>Legal</footer>";
        assertThat(read("a.html", html.getBytes(Charset.forName("windows-1252"))))
                .containsExactly("Café: Tea is €2.", "Café: Day: Monday; Dish: Soup", "Café: Day: Monday; Dish: Cake");
    }

    @Test
    void eachUnreadableFileHasItsTrueReason() throws Exception {
        PDDocument locked = pdf("72 600 11 Secret.");
        locked.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
        XWPFDocument large = new XWPFDocument();
        large.createParagraph().createRun().setText("a ".repeat(1_000_000));
        byte[] docx = saved(large::write);

        assertThatThrownBy(() -> read("a.pdf", saved(locked::save))).hasMessageContaining("password");
        assertThatThrownBy(() -> read("a.pdf", scan(), "tesseract=no-such-program"))
                .hasMessageContaining("OCR");
        assertThatThrownBy(() -> read("a.docx", docx, "max-expanded-size=1MB")).hasMessageContaining("expands");
        assertThatThrownBy(() -> read("a.docx", Arrays.copyOf(docx, 500))).hasMessageContaining("corrupt");
        assertThatThrownBy(() -> read("a.pdf", "Plain words".getBytes(UTF_8))).hasMessageContaining("corrupt");
        assertThatThrownBy(() -> read("a.exe", new byte[] {1, 0, 0, 0, 2})).hasMessageContaining("not supported");
    }

    @Test
    @Tag("full")
    void aScanGoesThroughTesseract() throws Exception {
        assertThat(read("a.pdf", scan())).containsExactly("1 a: Hotels are refunded up to 140 euros a night.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MZ is the code for Mozambique.",
                "From: the office manager.",
                "ID3 badges open the lab.",
                "P1 tickets come first."
            })
    void textThatBeginsLikeAnotherFormatIsStillText(String text) throws Unreadable {
        assertThat(read("a.txt", text.getBytes(UTF_8))).containsExactly("a: " + text);
    }

    @Test
    void contentOutranksAWrongName() throws Exception {
        assertThat(read("a.txt", saved(pdf("72 600 11 Tea is hot.")::save))).containsExactly("1 a: Tea is hot.");
        assertThat(read("a.xls", "<html><body><p>Tea is hot.".getBytes(UTF_8))).containsExactly("a: Tea is hot.");
        assertThatThrownBy(() -> read("a.txt", new byte[] {1, 0, 0, 0, 2})).hasMessageContaining("named .txt");
    }

    @Test
    void aStrayNulLateInATextDoesNotLoseIt() throws Unreadable {
        assertThat(read("a.txt", ("Tea is hot.\n\n".repeat(1000) + "\0").getBytes(UTF_8)))
                .contains("a: Tea is hot.");
    }
}
