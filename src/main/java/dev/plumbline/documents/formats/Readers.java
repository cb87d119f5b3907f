package dev.plumbline.documents.formats;

import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Texts;
import dev.plumbline.text.english.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.tika.Tika;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.language.translate.EmptyTranslator;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.sax.ToHTMLContentHandler;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/** Chooses a reader. Tika tells binary formats by their content; text formats go by their name or served type. */
public class Readers {
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
    private static final Set<String> BINARY = Words.setOf("pdf docx pptx xlsx doc ppt xls");
    private static final Tika TIKA = new Tika(new DefaultDetector(), new EmptyParser(), new EmptyTranslator());
    private static final Set<String> HTML = Set.of("text/html", "application/xhtml+xml");
    private static final Set<String> TEXT = Set.of(
            "text/markdown",
            "text/x-markdown",
            "text/x-web-markdown",
            "text/plain",
            "text/csv",
            "text/tab-separated-values");

    private final Ocr ocr;
    private final DataSize maxExpandedSize;

    public Readers(Ocr ocr, DataSize maxExpandedSize) {
        this.ocr = ocr;
        this.maxExpandedSize = maxExpandedSize;
        ZipSecureFile.setMinInflateRatio(0); // the limit on the expanded size takes the place of POI's on the ratio
    }

    /** The content type is the one that the bytes were sent with, or empty. */
    public Outline read(String path, String contentType, byte[] bytes) throws Unreadable {
        String extension = path.replaceFirst("^(https?://[^?#]*).*", "$1")
                .replaceFirst("(?s).*\\.(?=\\w{1,8}$)", "")
                .toLowerCase(Locale.ROOT);
        if (bytes.length == 0) {
            throw new Unreadable("the file is empty");
        }
        try {
            if (bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3) {
                requireBoundedExpansion(bytes);
            }
            String type = TIKA.detect(bytes);
            Callable<Outline> binary = binaryReader(type, bytes);
            if (binary == null) {
                return readText(type, extension, contentType, bytes);
            }
            synchronized (this) { // a large document takes much of the heap while it is open
                return binary.call();
            }
        } catch (Unreadable | Problem known) {
            throw known;
        } catch (OutOfMemoryError e) {
            throw new Unreadable("the file needs more memory than the heap has; raise it with JAVA_OPTS=-Xmx2g");
        } catch (Exception | StackOverflowError e) {
            if (Problem.causes(e).stream()
                    .anyMatch(cause -> cause instanceof EncryptedDocumentException
                            || cause instanceof org.apache.tika.exception.EncryptedDocumentException)) {
                throw Unreadable.locked();
            }
            throw new Unreadable("the file is corrupt ("
                    + Markup.oneLine(Problem.rootMessage(e)).replaceFirst("(.{120}).+", "$1") + ")");
        }
    }

    private @Nullable Callable<Outline> binaryReader(String type, byte[] bytes) throws Unreadable {
        return switch (type) {
            case "application/pdf" -> () -> PdfReader.read(bytes, ocr);
            case OFFICE + "wordprocessingml.document" -> () -> WordReader.read(bytes);
            case OFFICE + "presentationml.presentation" -> () -> SlidesReader.read(bytes);
            case OFFICE + "spreadsheetml.sheet", "application/vnd.ms-excel.sheet.macroenabled.12" ->
                () -> SheetsReader.read(bytes);
            case "application/x-tika-ooxml-protected" -> throw Unreadable.locked();
            case "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint" ->
                () -> throughTika(new OfficeParser(), bytes);
            case "application/rtf" -> () -> throughTika(new RTFParser(), bytes);
            case "image/png", "image/jpeg", "image/tiff" -> () -> Outline.of(ocr.read(bytes, 1));
            default -> null;
        };
    }

    /** Content cannot tell Markdown from CSV or from plain text, so the name does, or else the served type. */
    private static Outline readText(String type, String extension, String contentType, byte[] bytes)
            throws IOException, Unreadable {
        String served = contentType.replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
        String named = TIKA.detect("file." + extension);
        String kind = HTML.contains(served)
                ? served
                : TEXT.contains(named) || HTML.contains(named) ? named : HTML.contains(type) ? type : served;
        if (!TEXT.contains(kind) && !HTML.contains(kind)) {
            throw unknown(type, extension);
        }
        String text = Texts.ofFile(bytes, HTML.contains(served) ? contentType : "");
        if (text.lastIndexOf('\0', 8192) >= 0) { // binary data has one early; a later one is a stray
            throw unknown(type, extension);
        }
        return switch (kind) {
            case "text/html", "application/xhtml+xml" -> HtmlBlocks.ofPage(text);
            case "text/csv", "text/tab-separated-values" -> Outline.of(Grid.blocks(Tables.grid(text), null));
            case "text/plain" -> PlainTextReader.read(text);
            default -> MarkdownReader.read(text);
        };
    }

    private static Unreadable unknown(String type, String extension) {
        return BINARY.contains(extension) || extension.matches("md|txt|csv|html?")
                ? new Unreadable("the file is corrupt: it is named ." + extension + ", but holds " + type)
                : new Unreadable("the format is not supported (" + type
                        + "); use PDF, DOCX, PPTX, XLSX, CSV, HTML, Markdown or text");
    }

    private static Outline throughTika(org.apache.tika.parser.Parser parser, byte[] bytes) throws Exception {
        ToHTMLContentHandler html = new ToHTMLContentHandler();
        OfficeParserConfig config = new OfficeParserConfig();
        config.setIncludeHeadersAndFooters(false);
        ParseContext context = new ParseContext();
        context.set(OfficeParserConfig.class, config);
        try (TikaInputStream in = TikaInputStream.get(bytes)) {
            parser.parse(in, html, new Metadata(), context);
        }
        return Outline.of(HtmlBlocks.of(Jsoup.parse(html.toString()).body()));
    }

    /** Counts what really comes out, since the sizes that an archive declares can be false. */
    private void requireBoundedExpansion(byte[] bytes) throws IOException, Unreadable {
        long left = maxExpandedSize.toBytes();
        byte[] buffer = new byte[1 << 16];
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        left -= read;
                        if (left < 0) {
                            throw new Unreadable("the file expands to more than the limit of "
                                    + maxExpandedSize.toMegabytes()
                                    + " MB (plumbline.corpus.max-expanded-size)");
                        }
                    }
                }
            }
        }
    }
}
