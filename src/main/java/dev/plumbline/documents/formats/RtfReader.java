package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.sax.ToHTMLContentHandler;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.xml.sax.SAXException;

/** Reads RTF with Tika. */
final class RtfReader {
    private static final Pattern CONTROL =
            Pattern.compile("\\\\\\\\|\\\\(b|i|super|nosupersub|striked?|deleted|v)([01]?)(?![a-z\\d])( ?)");

    private RtfReader() {}

    /** Tika reports only bold and italics, which do not matter here. So bold is made to stand for unseen text, and italics for raised text. */
    static void read(byte[] bytes, OutlineBuilder out) throws IOException, SAXException, TikaException {
        String rtf = CONTROL.matcher(new String(bytes, ISO_8859_1))
                .replaceAll(word -> word.group(1) == null
                        ? "$0"
                        : switch (word.group(1)) {
                            case "b", "i" -> "\\\\ul0 ";
                            case "super" -> "\\\\i$2 ";
                            case "nosupersub" -> "\\\\i0 ";
                            default -> "\\\\b$2 ";
                        });
        ToHTMLContentHandler html = new ToHTMLContentHandler();
        Metadata metadata = new Metadata();
        try (TikaInputStream in = TikaInputStream.get(rtf.getBytes(ISO_8859_1))) {
            new RTFParser().parse(in, html, metadata, new ParseContext());
        }
        out.date(metadata.getDate(TikaCoreProperties.CREATED));
        Element body = Jsoup.parse(html.toString()).body();
        body.select("b").tagName("del");
        body.select("i").tagName("sup");
        HtmlBlocks.read(body, out);
    }
}
