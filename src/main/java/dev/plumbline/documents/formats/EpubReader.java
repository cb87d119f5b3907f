package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.text.Texts;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.springframework.util.StringUtils;

/** Reads the chapters of an EPUB in their order, each with the book's style sheets. */
final class EpubReader {
    private EpubReader() {}

    static void read(Map<String, byte[]> parts, OutlineBuilder out) throws Unreadable {
        if (parts.containsKey("META-INF/rights.xml")) {
            throw new Unreadable("the book is protected by DRM");
        }
        String root = xml(parts, "META-INF/container.xml").select("*|rootfile").attr("full-path");
        Document book = xml(parts, root);
        out.title(
                book.select("dc|title").stream().map(Element::text).findFirst().orElse(""));
        out.date(book.select("dc|date").text());
        Map<String, String> files = new HashMap<>();
        book.select("*|item")
                .forEach(item -> files.put(
                        item.id(),
                        StringUtils.cleanPath(
                                StringUtils.applyRelativePath(root, StringUtils.uriDecode(item.attr("href"), UTF_8)))));
        String css = parts.entrySet().stream()
                .filter(part -> part.getKey().endsWith(".css"))
                .map(part -> Texts.ofFile(part.getValue()))
                .collect(joining("\n"));
        for (Element chapter : book.select("*|itemref")) {
            Document page = xml(parts, files.getOrDefault(chapter.attr("idref"), chapter.attr("idref")));
            page.outputSettings().syntax(Document.OutputSettings.Syntax.html);
            Document html = Jsoup.parse(page.outerHtml());
            html.head().appendElement("style").text(css);
            HtmlBlocks.read(html.body(), out);
        }
    }

    private static Document xml(Map<String, byte[]> parts, String name) throws Unreadable {
        byte[] part = parts.get(name);
        if (part == null) {
            throw new Unreadable("the file is corrupt: the book lacks its part '" + name + "'");
        }
        return Jsoup.parse(Texts.ofFile(part), Parser.xmlParser());
    }
}
