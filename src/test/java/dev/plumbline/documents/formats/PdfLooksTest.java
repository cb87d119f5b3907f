package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.pdf;
import static dev.plumbline.documents.formats.Reads.read;
import static dev.plumbline.documents.formats.Reads.saved;
import static dev.plumbline.documents.formats.Reads.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFileAttachment;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.pdfbox.util.Matrix;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PdfLooksTest {
    private static final PDType1Font PROSE = new PDType1Font(Standard14Fonts.FontName.HELVETICA);

    private interface Drawing {
        void on(PDPageContentStream out, PDDocument document) throws IOException;
    }

    private static byte[] page(Drawing drawing) throws IOException {
        try (PDDocument document = new PDDocument()) {
            document.addPage(new PDPage());
            try (PDPageContentStream out = new PDPageContentStream(document, document.getPage(0))) {
                drawing.on(out, document);
            }
            return saved(document::save);
        }
    }

    private static void write(PDPageContentStream out, PDType1Font font, float x, float y, String text)
            throws IOException {
        out.beginText();
        out.setFont(font, 10);
        out.newLineAtOffset(x, y);
        out.showText(text);
        out.endText();
    }

    @Test
    void aRaisedMarkIsNoDigit() throws Exception {
        assertThat(text(
                        "a.pdf",
                        saved(
                                pdf(
                                                "72 600 10 Pay 750\n109 604 6 3\n115 600 10 euros.\n72 204 6 3\n76 200 10 50 are paid back.")
                                        ::save)))
                .isEqualTo("Pay 750 euros.\n\n3 50 are paid back.");
    }

    @Test
    void textThatNobodySeesIsLeftOut() throws Exception {
        byte[] file = page((out, document) -> {
            write(out, PROSE, 72, 600, "Tea is hot.");
            out.addRect(60, 490, 200, 30);
            out.fill();
            out.setNonStrokingColor(1f, 1f, 1f);
            write(out, PROSE, 72, 550, "White on white.");
            write(out, PROSE, 72, 500, "White on black.");
            out.setNonStrokingColor(0f);
            write(out, PROSE, 72, -50, "Off the page.");
            out.setRenderingMode(RenderingMode.NEITHER);
            write(out, PROSE, 72, 450, "Not painted.");
        });
        assertThat(text("a.pdf", file)).isEqualTo("Tea is hot.\n\nWhite on black.");
        assertThat(outline("a.pdf", file).remarks()).containsExactly(OutlineBuilder.HIDDEN);
    }

    @Test
    void theTextLayerOfAScanStays() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    out.drawImage(
                            LosslessFactory.createFromImage(
                                    document, new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY)),
                            0,
                            0,
                            612,
                            792);
                    out.setRenderingMode(RenderingMode.NEITHER);
                    write(out, PROSE, 72, 450, "Hotels are refunded in full.");
                })))
                .isEqualTo("Hotels are refunded in full.");
    }

    @Test
    void aLineThroughAWordStrikesItAndOneUnderItMayBeALink() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "36 weeks.");
                    out.moveTo(72, 603);
                    out.lineTo(77.5f, 603);
                    out.stroke();
                    write(out, PROSE, 72, 500, "Ask here.");
                    out.addRect(72, 498, 44, 0.5f);
                    out.fill();
                    PDActionURI target = new PDActionURI();
                    target.setURI("https://desk.example");
                    PDAnnotationLink link = new PDAnnotationLink();
                    link.setAction(target);
                    link.setRectangle(new PDRectangle(71, 497, 46, 12));
                    document.getPage(0).setAnnotations(List.of(link));
                })))
                .isEqualTo("6 weeks.\n\n[Ask here.](https://desk.example)");
    }

    @Test
    void codeKeepsItsIndentation() throws Exception {
        PDType1Font code = new PDType1Font(Standard14Fonts.FontName.COURIER);
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "Set this:");
                    write(out, code, 72, 588, "db:");
                    write(out, code, 72, 576, "  size:   4");
                })))
                .isEqualTo("Set this:\n\n```\ndb:\n  size:   4\n```");
    }

    @Test
    void aWrappedLineStaysInItsCellUnderJustifiedText() throws Exception {
        String page = """
                72 600 11 Job
                200 600 11 Work
                400 600 11 Parts
                72 585 11 Paint
                200 585 11 None
                400 585 11 $4
                72 570 11 Wire
                200 570 11 40
                221 570 11 hours-long:
                400 570 11 $9
                208 558 11 $3,400.""";
        assertThat(String.join("\n", read("a.pdf", saved(pdf(page)::save))))
                .contains("40 hours-long: $3,400.; Parts: $9");
    }

    @Test
    void aTableKeepsItsHeaderOverPages() throws Exception {
        String row = "72 %1$d 11 %2$s\n200 %1$d 11 %3$s";
        assertThat(read(
                        "a.pdf",
                        saved(pdf(
                                row.formatted(200, "City", "Limit") + "\n" + row.formatted(185, "Oslo", "140"),
                                row.formatted(650, "Rome", "120"),
                                row.formatted(640, "Class", "Hours") + "\n" + row.formatted(625, "First", "8"))::save)))
                .containsExactly(
                        "1 a: City: Oslo; Limit: 140", "2 a: City: Rome; Limit: 120", "3 a: Class: First; Hours: 8");
    }

    @Test
    void textUnderABoxOrOnItsOwnColourIsLeftOut() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "The fee is 40 euros.");
                    out.setNonStrokingColor(1f);
                    out.addRect(60, 590, 200, 25);
                    out.fill();
                    out.setNonStrokingColor(0f);
                    write(out, PROSE, 72, 600, "The fee is 55 euros.");
                    out.addRect(60, 490, 200, 25);
                    out.fill();
                    write(out, PROSE, 72, 500, "Black on black.");
                })))
                .isEqualTo("The fee is 55 euros.");
    }

    private static void writeTurned(PDPageContentStream out, float x, float y, String text) throws IOException {
        out.beginText();
        out.setFont(PROSE, 10);
        out.setTextMatrix(Matrix.getRotateInstance(Math.PI / 2, x, y));
        out.showText(text);
        out.endText();
    }

    @Test
    void turnedTextIsWholeWordsAndMayNameAColumn() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> writeTurned(out, 200, 100, "Belts last 300 hours."))))
                .isEqualTo("Belts last 300 hours.");
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "Role");
                    writeTurned(out, 208, 600, "Roof");
                    writeTurned(out, 258, 600, "Boiler room");
                    for (int y : List.of(585, 570)) {
                        write(out, PROSE, 72, y, "Night porter");
                        write(out, PROSE, 200, y, "No");
                        write(out, PROSE, 250, y, "Yes");
                    }
                })))
                .startsWith("| Role | Roof | Boiler room |\n|-|-|-|\n| Night porter | No | Yes |");
    }

    @Test
    @Tag("full") // for the font
    void hebrewIsReadFromTheRightAndItsFiguresFromTheLeft() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    out.beginText();
                    out.setFont(
                            PDType0Font.load(document, new File("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")),
                            10);
                    out.newLineAtOffset(300, 600);
                    out.showText(new StringBuilder("המחיר 041 שקלים.").reverse().toString());
                    out.endText();
                })))
                .isEqualTo("המחיר 140 שקלים.");
    }

    @Test
    void fieldsAndDrawnBoxesStandWithTheirLabels() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "Amount:");
                    PDAcroForm form = new PDAcroForm(document);
                    document.getDocumentCatalog().setAcroForm(form);
                    PDTextField amount = new PDTextField(form);
                    amount.getCOSObject().setString(COSName.V, "1,280");
                    amount.getWidgets().get(0).setRectangle(new PDRectangle(200, 595, 100, 16));
                    form.setFields(List.of(amount));
                    document.getPage(0)
                            .setAnnotations(List.of(amount.getWidgets().get(0)));
                    for (int y : List.of(550, 520)) {
                        out.addRect(72, y - 1, 10, 10);
                        out.stroke();
                        write(out, PROSE, 88, y, y == 550 ? "Urgent" : "Abroad");
                    }
                    out.moveTo(73, 550);
                    out.lineTo(81, 558);
                    out.stroke();
                })))
                .isEqualTo("Amount: 1,280\n\n- ☒ Urgent\n- ☐ Abroad");
    }

    @Test
    void anAttachedFileIsRead() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "See the annex.");
                    PDComplexFileSpecification annex = new PDComplexFileSpecification();
                    annex.setFile("annex.txt");
                    annex.setEmbeddedFile(new PDEmbeddedFile(
                            document, new ByteArrayInputStream("Keys cost 9 euros.".getBytes(UTF_8))));
                    PDAnnotationFileAttachment clip = new PDAnnotationFileAttachment();
                    clip.setFile(annex);
                    document.getPage(0).setAnnotations(List.of(clip));
                })))
                .isEqualTo("See the annex.\n\nKeys cost 9 euros.");
    }

    @Test
    void aPictureOnAPageWithTextIsRemarkedOn() throws Exception {
        assertThat(outline("a.pdf", page((out, document) -> {
                            write(out, PROSE, 72, 700, "The prices are in the picture below.");
                            out.drawImage(
                                    LosslessFactory.createFromImage(
                                            document, new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY)),
                                    72,
                                    300,
                                    400,
                                    300);
                        }))
                        .remarks())
                .containsExactly(OutlineBuilder.PICTURES);
    }

    @Test
    void aBoxThatIsClippedToAFrameCoversNothing() throws Exception {
        assertThat(text("a.pdf", page((out, document) -> {
                    write(out, PROSE, 72, 600, "Within the frame.");
                    out.addRect(60, 580, 200, 50);
                    out.addRect(62, 582, 196, 46);
                    out.clipEvenOdd();
                    out.addRect(60, 580, 200, 50);
                    out.fill();
                })))
                .isEqualTo("Within the frame.");
    }
}
