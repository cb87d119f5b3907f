package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Chunker;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.formats.pdf.Ocr;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;

/** Makes files, and reads them. */
final class Reads {
    private Reads() {}

    static Outline outline(String name, byte[] bytes, String... settings) throws Unreadable {
        CorpusSettings corpus = Samples.corpusSettings(settings);
        return new Readers(new Ocr(corpus.tesseract(), corpus.ocrLanguages()), corpus.maxExpandedSize())
                .read(name, "", "", bytes);
    }

    /** The passages as they are stored, with their marks. */
    static String text(String name, byte[] bytes) throws Unreadable {
        return Chunker.cut(name, outline(name, bytes), 200, Words::count).passages().stream()
                .map(Passage::text)
                .collect(joining("\n\n"));
    }

    static String text(String name, String content) throws Unreadable {
        return text(name, content.getBytes(UTF_8));
    }

    /** Takes each member's name, and then its text or its bytes. */
    static byte[] zip(Object... members) throws IOException {
        return saved(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                for (int i = 0; i < members.length; i += 2) {
                    zip.putNextEntry(new ZipEntry((String) members[i]));
                    zip.write(members[i + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) members[i + 1]);
                }
            }
        });
    }

    /** Each unit as "page title: words". */
    static List<String> read(String name, byte[] bytes, String... settings) throws Unreadable {
        Outline outline = outline(name, bytes, settings);
        return Chunker.cut(name, outline, 200, Words::count).passages().stream()
                .flatMap(passage -> Layout.of(passage.text()).stream()
                        .filter(unit -> unit.kind() != Unit.Kind.HEADER)
                        .map(unit -> (passage.page() == null ? "" : passage.page() + " ") + passage.title() + ": "
                                + unit.plain()))
                .toList();
    }

    interface Saver {
        void to(OutputStream out) throws IOException;
    }

    static byte[] saved(Saver saver) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        saver.to(out);
        return out.toByteArray();
    }

    /** Each line is "x y size text". */
    static PDDocument pdf(String... pages) throws IOException {
        PDDocument document = new PDDocument();
        for (String lines : pages) {
            PDPage page = new PDPage();
            document.addPage(page);
            try (PDPageContentStream out = new PDPageContentStream(document, page)) {
                for (String line : lines.split("\n", -1)) {
                    String[] parts = line.split(" ", 4);
                    out.beginText();
                    out.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), Float.parseFloat(parts[2]));
                    out.newLineAtOffset(Float.parseFloat(parts[0]), Float.parseFloat(parts[1]));
                    out.showText(parts[3]);
                    out.endText();
                }
            }
        }
        return document;
    }
}
