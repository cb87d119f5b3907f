package dev.plumbline.documents.connectors.confluence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/**
 * A Confluence page as HTML. Confluence renders macros with the token's rights and does not mark their output. So a page
 * with a macro that may show other content is rendered here, from its storage format, which holds the page's own text alone.
 */
final class ConfluencePage {
    static final String BODIES = "body.storage,body.export_view";

    /** The macros that show nothing but their own body and parameters. */
    private static final Set<String> SELF_CONTAINED = Words.setOf(
            "anchor code column details excerpt expand info noformat note panel section status tip toc toc-zone warning");

    private ConfluencePage() {}

    /** The page's own headings move one level down, under its title. {@code leftOut} is told the macros whose output is dropped. */
    static Copy html(JsonNode whole, JsonNode listed, Consumer<List<String>> leftOut) {
        Document storage = Jsoup.parse(body(whole, "storage"), "", Parser.xmlParser());
        List<String> foreign = storage.select("ac|structured-macro, ac|macro, ac|adf-node[type*=extension]").stream()
                .map(macro -> macro.hasAttr("ac:name") ? macro.attr("ac:name") : "extension")
                .filter(name -> !SELF_CONTAINED.contains(name))
                .distinct()
                .toList();
        if (!foreign.isEmpty()) {
            leftOut.accept(foreign);
        }
        Document page = Jsoup.parseBodyFragment(foreign.isEmpty() ? body(whole, "export_view") : render(storage));
        page.outputSettings().prettyPrint(false);
        page.select("h1, h2, h3, h4, h5")
                .forEach(heading -> heading.tagName("h" + (heading.normalName().charAt(1) - '0' + 1)));
        page.select("div.toc-macro").remove();
        page.select("div.expand-content").removeAttr("style").removeAttr("hidden");
        page.body().prependElement("h1").text(listed.path("title").asText());
        page.head()
                .appendElement("meta")
                .attr("name", "date")
                .attr("content", listed.at("/version/when").asText());
        return Copy.of("text/html; charset=UTF-8", page.outerHtml().getBytes(UTF_8));
    }

    private static String body(JsonNode whole, String format) {
        JsonNode body = whole.at("/body/" + format + "/value");
        if (!body.isTextual()) {
            throw SyncRun.problem("Confluence sent the page without its body.");
        }
        return body.asText();
    }

    private static String render(Document storage) {
        storage.select("ac|parameter[ac:name=title]")
                .forEach(title -> title.tagName(title.parents().attr("ac:name").equals("status") ? "span" : "p"));
        storage.select(
                        "ac|parameter, ac|default-parameter, ac|placeholder, ac|adf-attribute, ac|adf-fallback, ac|task-id, ac|task-uuid")
                .remove();
        storage.select("ac|plain-text-body").forEach(code -> code.tagName("pre").text(code.wholeText()));
        storage.select("ac|plain-text-link-body").forEach(label -> label.text(label.wholeText()));
        storage.select("ac|link").stream()
                .filter(link -> !link.hasText())
                .forEach(link -> link.text(link.select("ri|page").attr("ri:content-title")
                        + link.select("ri|attachment").attr("ri:filename")));
        storage.select("time").forEach(time -> time.text(time.attr("datetime")));
        storage.select("ac|task-status")
                .forEach(status -> status.text(status.text().equals("complete") ? "[x] " : "[ ] "));
        storage.select("ac|task-list").tagName("ul");
        storage.select("ac|task").tagName("li");
        storage.select("ac|rich-text-body, ac|layout-cell, ac|adf-content").tagName("div");
        storage.getAllElements().stream()
                .filter(element -> element.tagName().contains(":"))
                .toList()
                .forEach(Element::unwrap);
        storage.outputSettings().prettyPrint(false);
        return storage.outerHtml();
    }
}
