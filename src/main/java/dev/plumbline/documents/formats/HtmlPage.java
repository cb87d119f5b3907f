package dev.plumbline.documents.formats;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** Reads a whole web page, without what surrounds its content. */
final class HtmlPage {
    private HtmlPage() {}

    /** Relative links are resolved against the address, which may be empty. */
    static void read(String html, String address, OutlineBuilder out) {
        Document page = Jsoup.parse(html, address);
        // A page may have several, of which all but one are hidden.
        Elements mains = page.select("main, [role=main]");
        Element main = mains.stream()
                .filter(each -> !each.hasAttr("hidden"))
                .findFirst()
                .orElse(mains.first());
        Element content = main != null && main.hasText() ? main : page.body();
        content.select("header, footer").stream()
                .filter(frame -> frame.closest("article, section, main") == null && frame.selectFirst("h1") == null)
                .forEach(Element::remove);
        content.select(
                        "[role~=navigation|banner|contentinfo|search], .breadcrumb, .breadcrumbs, .navbar, div.nav, ul.nav, #nav, div#footer")
                .remove();
        if (page.selectFirst("link[rel=stylesheet]") != null) {
            out.remark("its linked style sheets were not read, and may hide some of its text");
        }
        if (content.select("h1").stream().noneMatch(Element::hasText)) {
            out.title(page.title());
        }
        page.select(
                        "meta[property~=^article:(published|modified)_time$], meta[name~=(?i)^(dc.|dcterms.)?(date|modified)$]")
                .forEach(meta -> out.date(meta.attr("content")));
        HtmlBlocks.read(content, out);
    }
}
