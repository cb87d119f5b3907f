package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.plumbline.documents.formats.office.EmbeddedFiles;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.sax.ToHTMLContentHandler;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.xml.sax.SAXException;

/** Reads RTF with Tika. */
final class RtfReader {
    private static final Pattern CONTROL = Pattern.compile(
            "\\\\[\\\\{}]|[{}]|\\\\(b|i|super|up|nosupersub|striked?|deleted|v|white|plain|cell|row)(\\d{0,2})(?![a-z\\d])( ?)");

    private static final String CELL_END = "~cell~";
    private static final String ROW_END = "~row~";

    private RtfReader() {}

    static void read(byte[] bytes, OutlineBuilder out) throws IOException, SAXException, TikaException {
        String rtf = inBoldAndItalics(RtfMarks.spelledOut(new String(bytes, ISO_8859_1)));
        if (rtf.contains("\\mmath")) {
            out.remark("formulas were left out; save the file as DOCX");
        }
        ToHTMLContentHandler html = new ToHTMLContentHandler();
        Metadata metadata = new Metadata();
        try (TikaInputStream in = TikaInputStream.get(rtf.getBytes(ISO_8859_1))) {
            new RTFParser().parse(in, html, metadata, EmbeddedFiles.asRemarks(out));
        }
        out.date(metadata.getDate(TikaCoreProperties.CREATED));
        Element body = Jsoup.parse(html.toString()).body();
        body.select("b").tagName("del");
        body.select("i").tagName("sup");
        restoreTables(body);
        HtmlBlocks.read(body, out);
    }

    /** Tika reports only bold and italics, which do not matter here. So bold is made to stand for unseen text, and italics for raised text. */
    private static String inBoldAndItalics(String rtf) {
        // For each open group, the control words in force that keep its text from being read.
        Deque<Set<String>> groups = new ArrayDeque<>(List.of(new HashSet<>()));
        return CONTROL.matcher(rtf).replaceAll(word -> {
            Set<String> unseen = groups.element();
            if (word.group(1) == null) {
                if (word.group().equals("{")) {
                    groups.push(new HashSet<>(unseen));
                } else if (word.group().equals("}") && groups.size() > 1) {
                    groups.pop();
                }
                return "$0";
            }
            return switch (word.group(1)) {
                case "b", "i" -> "\\\\ul0 ";
                case "super", "up" -> word.group(2).equals("0") ? "\\\\i0 " : "\\\\i ";
                case "cell" -> "{\\\\b0\\\\i0 " + CELL_END + "}";
                case "row" -> "{\\\\b0\\\\i0 " + ROW_END + "}\\\\par ";
                case "nosupersub" -> "\\\\i0 ";
                case "plain" -> {
                    unseen.clear();
                    yield "$0";
                }
                default -> {
                    String name = word.group(1).replace("striked", "strike");
                    if (word.group(2).equals("0")) {
                        unseen.remove(name);
                    } else {
                        unseen.add(name);
                    }
                    yield unseen.isEmpty() ? "\\\\b0 " : "\\\\b ";
                }
            };
        });
    }

    /** Tika drops the ends of cells and rows, so they were passed through it as text. */
    private static void restoreTables(Element body) {
        StringBuilder rows = new StringBuilder();
        for (Element paragraph : body.select("p")) {
            if (rows.isEmpty() && !paragraph.text().contains(CELL_END)) {
                continue;
            }
            rows.append(paragraph.html()).append(' ');
            Element next = paragraph.nextElementSibling();
            if (next == null
                    || (paragraph.text().contains(ROW_END) && !next.text().contains(CELL_END))) {
                paragraph.before("<table><tr><td>"
                        + rows.toString().replace(CELL_END, "<td>").replace(ROW_END, "<tr><td>") + "</table>");
                rows.setLength(0);
            }
            paragraph.remove();
        }
    }
}
