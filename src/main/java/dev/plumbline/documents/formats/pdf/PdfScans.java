package dev.plumbline.documents.formats.pdf;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;

/** Reads by OCR the pages whose text is only there to be seen: scans, outlines, and fonts that do not name their letters. */
final class PdfScans {
    private static final int FEW_LETTERS = 20;

    /** As a stamp or a fax machine's line adds to a scan. */
    private static final int LETTERS_ON_A_SCAN = 150;

    private static final double MOST_OF_THE_PAGE = 0.7;
    private static final double LARGE_PICTURE = 0.08;
    private static final float DOTS_PER_POINT = 300 / 72f;
    private static final float MOST_DOTS = 5000;

    private record Seen(double pictured, boolean hasOutlines, boolean hasJpeg2000, int unmapped) {}

    private final PDDocument document;
    private final Ocr ocr;
    private final OutlineBuilder out;
    private final List<Seen> pages = new ArrayList<>();
    private final List<Integer> unread = new ArrayList<>();

    PdfScans(PDDocument document, Ocr ocr, OutlineBuilder out) {
        this.document = document;
        this.ocr = ocr;
        this.out = out;
    }

    /** Call it for each page in turn, before any is read. */
    void see(PdfDrawing drawing, int unmapped) {
        pages.add(new Seen(drawing.pictured(), drawing.mayHaveOutlinedText(), drawing.hasJpeg2000(), unmapped));
    }

    /** Returns true if it has read the page, which has this many letters of real text. */
    boolean read(int page, int letters) throws IOException, Unreadable {
        Seen seen = pages.get(page - 1);
        boolean isScan = (letters < FEW_LETTERS && (seen.pictured() > 0 || seen.hasOutlines()))
                || (letters < LETTERS_ON_A_SCAN && seen.pictured() > MOST_OF_THE_PAGE)
                || (seen.unmapped() >= FEW_LETTERS && 5 * seen.unmapped() > letters);
        if (isScan && seen.hasJpeg2000()) {
            out.remark("scans in JPEG 2000 were not read; print the file to a new PDF");
        } else if (isScan && ocr.isInstalled()) {
            // A short text on a photograph is better read as it is.
            if (letters < FEW_LETTERS || seen.unmapped() >= FEW_LETTERS) {
                ocr.read(picture(page), page, out);
                return true;
            }
            OutlineBuilder scanned = new OutlineBuilder();
            ocr.read(picture(page), page, scanned);
            if (scanned.lines().mapToInt(String::length).sum() > letters + FEW_LETTERS) {
                out.include(scanned.build());
                return true;
            }
        } else if (isScan) {
            unread.add(page);
        } else if (seen.unmapped() > 0) {
            out.remark("some characters are in a font that does not name them, and may be lost or wrong");
        }
        if (!isScan && seen.pictured() > LARGE_PICTURE && seen.pictured() <= MOST_OF_THE_PAGE) {
            out.remark(OutlineBuilder.PICTURES);
        }
        return false;
    }

    void finish() throws Unreadable {
        if (!unread.isEmpty() && out.last() == null) {
            throw Ocr.missing();
        }
        if (!unread.isEmpty()) {
            out.remark("pages " + unread
                    + " are scans, or have text that only OCR can read: install Tesseract and restart");
        }
    }

    private byte[] picture(int page) throws IOException {
        PDRectangle box = document.getPage(page - 1).getCropBox();
        float scale = Math.min(DOTS_PER_POINT, MOST_DOTS / Math.max(box.getWidth(), box.getHeight()));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        // ImageIO's own buffer is a file, and a fault of the disk would be blamed on the PDF.
        try (MemoryCacheImageOutputStream buffer = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(new PDFRenderer(document).renderImage(page - 1, scale, ImageType.GRAY), "png", buffer);
        }
        return png.toByteArray();
    }
}
