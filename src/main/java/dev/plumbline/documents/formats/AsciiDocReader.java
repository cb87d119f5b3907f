package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNull;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.util.regex.Pattern;
import org.asciidoctor.Asciidoctor;
import org.asciidoctor.Attributes;
import org.asciidoctor.Options;
import org.asciidoctor.SafeMode;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Reads AsciiDoc with Asciidoctor, which starts when the first such file comes. */
final class AsciiDocReader {
    private static final Asciidoctor ASCIIDOCTOR = Asciidoctor.Factory.create();
    private static final Pattern INCLUDE = Pattern.compile("(?m)^include::");

    private AsciiDocReader() {}

    static synchronized void read(String text, String address, OutlineBuilder out) {
        if (INCLUDE.matcher(text).find()) {
            out.remark("the files that it includes were not read as part of it");
        }
        Options options = Options.builder()
                .safe(SafeMode.SECURE) // reads no other file and no address
                .toFile(false)
                .attributes(Attributes.builder()
                        .showTitle(true)
                        .attribute("toc!", "")
                        .build())
                .build();
        Element body = Jsoup.parseBodyFragment(ASCIIDOCTOR.convert(text, options), address)
                .body();
        body.select("span.line-through").tagName("del");
        body.select("div.footnote > a:first-child").forEach(number -> {
            if (number.nextSibling() instanceof TextNode note) {
                note.text(note.text().replaceFirst("^\\. ", ""));
            }
            number.remove();
        });
        body.select("sup.footnote").forEach(mark -> mark.textNodes().forEach(TextNode::remove));
        body.select("div.admonitionblock > table").forEach(box -> {
            Element content = requireNonNull(box.selectFirst("td.content"));
            box.replaceWith(
                    content.tagName("div").prependText(box.select("td.icon").text() + ": "));
        });
        body.select("a.include").remove();
        HtmlBlocks.read(body, out);
    }
}
