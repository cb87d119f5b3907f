package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.office.OldSheetsReader;
import dev.plumbline.documents.formats.office.OldWordReader;
import dev.plumbline.documents.formats.office.SecondReading;
import dev.plumbline.documents.formats.office.SheetsReader;
import dev.plumbline.documents.formats.office.SlidesReader;
import dev.plumbline.documents.formats.office.StrictFiles;
import dev.plumbline.documents.formats.office.WordReader;
import dev.plumbline.documents.formats.outline.HeapTurn;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.formats.pdf.Ocr;
import dev.plumbline.documents.formats.pdf.PdfReader;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Texts;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.tika.Tika;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.language.translate.EmptyTranslator;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MediaTypeRegistry;
import org.apache.tika.parser.EmptyParser;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/** Chooses a reader. Tika tells binary formats by their content; text formats go by their name or served type. */
public class Readers {
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
    private static final String OPEN_DOCUMENT = "application/vnd.oasis.opendocument.";
    private static final Set<String> BINARY = Words.setOf("pdf docx pptx xlsx doc ppt odt ods odp epub msg zip");
    private static final Set<String> MAIL = Words.setOf("eml mht mhtml");
    private static final Tika TIKA = new Tika(new DefaultDetector(), new EmptyParser(), new EmptyTranslator());
    private static final int DEEPEST = 3;
    private static final int SMALL_FILE = 1 << 20;

    /** A file, or a file within files, {@code depth} deep. */
    @SuppressWarnings("ArrayRecordComponent")
    private record File(String name, byte[] bytes, int depth, Unpacker unpacker) {
        String ending() {
            String last = name.replaceFirst("^(https?://[^?#]*).*", "$1").replaceFirst("(?s).*/", "");
            return last.contains(".")
                    ? last.substring(last.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
                    : "";
        }

        File inner(String innerName, byte[] innerBytes) throws Unreadable {
            if (depth >= DEEPEST) {
                throw new Unreadable("it lies within more than the limit of " + DEEPEST + " other files");
            }
            return new File(innerName, innerBytes, depth + 1, unpacker);
        }
    }

    private interface Reader {
        void read(OutlineBuilder out) throws Exception;
    }

    private final HeapTurn smallFiles = new HeapTurn();
    private final HeapTurn largeFiles = new HeapTurn();
    private final Ocr ocr;
    private final DataSize maxExpandedSize;

    public Readers(Ocr ocr, DataSize maxExpandedSize) {
        this.ocr = ocr;
        this.maxExpandedSize = maxExpandedSize;
        ZipSecureFile.setMinInflateRatio(0); // the limit on the expanded size takes the place of POI's on the ratio
        ZipSecureFile.setMaxFileCount(Unpacker.MOST_MEMBERS);
    }

    /**
     * Reads a file whole.
     *
     * @param contentType the one that the bytes were sent with, or empty
     * @param address where the document is on the web, for its relative links; or empty
     */
    public Outline read(String path, String contentType, String address, byte[] bytes) throws Unreadable {
        return read(new File(path, bytes, 0, new Unpacker(maxExpandedSize)), contentType, address);
    }

    private Outline read(File file, String contentType, String address) throws Unreadable {
        byte[] bytes = file.bytes();
        if (bytes.length == 0) {
            throw new Unreadable("the file is empty");
        }
        try {
            boolean isZip = bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3;
            String type = isZip ? "" : TIKA.detect(bytes);
            if (type.matches("application/(?:gzip|x-bzip2)")) {
                return read(
                        file.inner(
                                file.name().replaceFirst("\\.\\w+$", ""),
                                file.unpacker().decompressed(bytes)),
                        "",
                        "");
            }
            Reader binary = isZip ? out -> readZipped(file, out) : binaryReader(type, file, Map.of());
            if (binary == null) {
                return readText(type, file, contentType, address);
            }
            OutlineBuilder out = new OutlineBuilder();
            return (bytes.length > SMALL_FILE ? largeFiles : smallFiles).take(() -> {
                binary.read(out);
                return out.build();
            });
        } catch (Unreadable | Problem known) {
            throw known;
        } catch (OutOfMemoryError e) {
            throw new Unreadable("the file needs more memory than the heap has; raise it with JAVA_OPTS=-Xmx2g");
        } catch (Exception | StackOverflowError e) {
            if (Problem.causes(e).stream().anyMatch(EncryptedDocumentException.class::isInstance)) {
                throw Unreadable.locked();
            }
            if (e instanceof OldFileFormatException) {
                throw new Unreadable("the file is from Office 95 or earlier; save it in a newer format");
            }
            throw new Unreadable("the file is corrupt ("
                    + Markup.oneLine(Problem.rootMessage(e)).replaceFirst("(.{120}).+", "$1") + ")");
        }
    }

    /** It is unpacked within the limit before any library opens it. */
    private void readZipped(File packed, OutlineBuilder out) throws Exception {
        Map<String, byte[]> parts = packed.unpacker().zip(packed.bytes());
        File file = StrictFiles.isStrict(parts)
                ? new File(packed.name(), StrictFiles.asTransitional(parts), packed.depth(), packed.unpacker())
                : packed;
        String type = parts.containsKey("mimetype")
                ? new String(parts.get("mimetype"), UTF_8).strip()
                : TIKA.detect(file.bytes());
        Reader reader = binaryReader(type, file, parts);
        if (reader == null) {
            throw unknown(type, file.ending());
        }
        reader.read(out);
    }

    private @Nullable Reader binaryReader(String type, File file, Map<String, byte[]> parts) throws Unreadable {
        byte[] bytes = file.bytes();
        boolean isMail = type.equals("multipart/related") || (MAIL.contains(file.ending()) && isText(type));
        return switch (isMail ? "message/rfc822" : type.replace("-template", "")) {
            case "application/pdf" ->
                out -> readMembers(file, PdfReader.read(bytes, ocr, file.unpacker()::take, out), out);
            case OFFICE + "wordprocessingml.document",
                    OFFICE + "wordprocessingml.template",
                    "application/vnd.ms-word.document.macroenabled.12" ->
                compared(
                        bytes,
                        out -> WordReader.read(bytes, (name, part) -> read(file.inner(name, part), "", ""), out));
            case OFFICE + "presentationml.presentation",
                    OFFICE + "presentationml.slideshow",
                    OFFICE + "presentationml.template",
                    "application/vnd.ms-powerpoint.presentation.macroenabled.12",
                    "application/vnd.ms-powerpoint" -> compared(bytes, out -> SlidesReader.read(bytes, out));
            case OFFICE + "spreadsheetml.sheet",
                    OFFICE + "spreadsheetml.template",
                    "application/vnd.ms-excel.sheet.macroenabled.12" ->
                compared(bytes, out -> SheetsReader.read(bytes, out));
            case "application/x-tika-ooxml-protected" -> throw Unreadable.locked();
            case "application/msword" -> compared(bytes, out -> OldWordReader.read(bytes, out));
            case "application/vnd.ms-excel" -> compared(bytes, out -> OldSheetsReader.read(bytes, out));
            case "application/rtf" -> out -> RtfReader.read(bytes, out);
            case OPEN_DOCUMENT + "text", OPEN_DOCUMENT + "spreadsheet", OPEN_DOCUMENT + "presentation" ->
                out -> OpenDocumentReader.read(parts, out);
            case "application/epub+zip" -> out -> EpubReader.read(parts, out);
            case "image/png", "image/jpeg", "image/tiff" -> out -> ocr.read(bytes, 1, out);
            case "application/zip" ->
                file.ending().matches("docx|xlsx|pptx|od[tsp]|epub")
                        ? null
                        : out -> readMembers(file, parts.entrySet(), out);
            case "application/x-tar", "application/x-gtar" ->
                out -> readMembers(file, file.unpacker().tar(bytes).entrySet(), out);
            case "application/vnd.ms-outlook" -> out -> readMembers(file, MailReader.outlook(bytes, out), out);
            case "message/rfc822" ->
                TextFormats.knows(file.ending()) ? null : out -> readMembers(file, MailReader.mime(bytes, out), out);
            default -> null;
        };
    }

    private static Reader compared(byte[] bytes, Reader reader) {
        return out -> {
            reader.read(out);
            SecondReading.compare(bytes, out);
        };
    }

    /** A member that cannot be read is a remark, and the others are read. */
    private void readMembers(File file, Collection<Map.Entry<String, byte[]>> members, OutlineBuilder out)
            throws Unreadable {
        for (Map.Entry<String, byte[]> member : members) {
            try {
                if (!FileNames.isIgnored(member.getKey())) {
                    out.member(member.getKey(), read(file.inner(member.getKey(), member.getValue()), "", ""));
                }
            } catch (Unreadable | Problem e) {
                if (file.unpacker().isSpent()) {
                    throw e;
                }
                out.remark(member.getKey() + " was left out: " + e.getMessage());
            }
        }
    }

    private static Outline readText(String type, File file, String contentType, String address)
            throws IOException, Unreadable {
        String ending = file.ending();
        String served = contentType.replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
        boolean isNamedText = TextFormats.knows(ending) || TextFormats.knows(served);
        if (BINARY.contains(ending)
                ? !type.contains("html") && !served.contains("html")
                : !isNamedText && (!isText(type) || type.startsWith("image/"))) {
            throw unknown(type, ending);
        }
        Texts.Decoded decoded = Texts.decode(file.bytes(), served.contains("html") ? contentType : "");
        String text = decoded.text();
        if (text.lastIndexOf('\0', 8192) >= 0) { // binary data has one early; a later one is a stray
            throw unknown(type, ending);
        }
        String named = TIKA.detect("file." + ending);
        boolean isCode = text.startsWith("#!") || (isText(named) && !named.equals("text/plain"));
        Outline outline = TextFormats.read(text.replaceAll("\\r\\n?", "\n"), ending, served, type, isCode, address);
        return decoded.isUnsure()
                ? outline.remarking(
                        "its encoding is in doubt, and was taken to be Windows-1252; if letters are wrong, save it as UTF-8")
                : outline;
    }

    private static boolean isText(String type) {
        return type.startsWith("text/")
                || MediaTypeRegistry.getDefaultRegistry().isInstanceOf(type, MediaType.TEXT_PLAIN);
    }

    private static Unreadable unknown(String type, String ending) {
        return BINARY.contains(ending) || TextFormats.knows(ending)
                ? new Unreadable("the file is corrupt: it is named ." + ending + ", but holds " + type)
                : new Unreadable(
                        "the format is not supported (" + type + "); save it as PDF, in an Office format or as text");
    }
}
