package dev.plumbline.documents.formats;

import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Encodings;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.detect.Detector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.sax.ToHTMLContentHandler;
import org.jsoup.Jsoup;
import org.springframework.util.unit.DataSize;

/** Chooses a reader. Tika tells binary formats by their content; text formats go by their name or served type. */
public class Readers {
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
    private static final Set<String> BINARY = Words.setOf("pdf docx pptx xlsx doc ppt xls");
    private static final Detector DETECTOR = new DefaultDetector();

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
            String type;
            try (TikaInputStream in = TikaInputStream.get(bytes)) {
                type = DETECTOR.detect(in, new Metadata()).getBaseType().toString();
            }
            // Text can begin like a binary format by chance, but binary data is never valid text.
            boolean binary = Encodings.decode(Arrays.copyOf(bytes, Math.min(bytes.length, 8192)))
                            .indexOf('\0')
                    >= 0;
            boolean document = type.equals("application/rtf")
                    || (type.equals("application/pdf") && (bytes[0] == '%' || extension.equals("pdf")));
            return binary || document
                    ? readBinary(type, extension, bytes)
                    : readText(type, extension, contentType, bytes);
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

    /** One at a time, because a large document takes much of the heap while it is open. */
    private synchronized Outline readBinary(String type, String extension, byte[] bytes) throws Exception {
        return switch (type) {
            case "application/pdf" -> PdfReader.read(bytes, ocr);
            case OFFICE + "wordprocessingml.document" -> WordReader.read(bytes);
            case OFFICE + "presentationml.presentation" -> SlidesReader.read(bytes);
            case OFFICE + "spreadsheetml.sheet", "application/vnd.ms-excel.sheet.macroenabled.12" ->
                SheetsReader.read(bytes);
            case "application/x-tika-ooxml-protected" -> throw Unreadable.locked();
            case "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint" ->
                throughTika(new OfficeParser(), bytes);
            case "application/rtf" -> throughTika(new RTFParser(), bytes);
            case "image/png", "image/jpeg", "image/tiff" -> Outline.of(ocr.read(bytes, 1));
            default -> throw unknown(type, extension);
        };
    }

    private static Outline readText(String type, String extension, String contentType, byte[] bytes)
            throws IOException, Unreadable {
        Matcher charset = Pattern.compile("(?i)charset=\"?([\\w-]+)").matcher(contentType);
        String kind = extension.matches("md|markdown|txt|text|csv|tsv") && !contentType.contains("html")
                ? extension
                : type.contains("html") || extension.matches("x?html?")
                        ? "html"
                        : contentType.toLowerCase(Locale.ROOT).replaceFirst("(?s)^text/(?:x-)?(\\w+).*", "$1");
        return switch (BINARY.contains(extension) && !kind.equals("html") ? "" : kind) {
            case "md", "markdown" -> MarkdownReader.read(Encodings.decode(bytes));
            case "txt", "text", "plain" -> PlainTextReader.read(Encodings.decode(bytes));
            case "csv", "tsv" -> Outline.of(Grid.blocks(Tables.grid(Encodings.decode(bytes)), null));
            case "html" ->
                HtmlBlocks.ofPage(
                        bytes,
                        charset.find() && Charset.isSupported(charset.group(1))
                                ? Charset.forName(charset.group(1))
                                : null);
            default -> throw unknown(type, extension);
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
