package dev.plumbline.documents.formats;

import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Turns an HTML tree into blocks. */
final class HtmlBlocks {
    private final List<Block> blocks = new ArrayList<>();
    private final StringBuilder paragraph = new StringBuilder();

    private HtmlBlocks() {}

    /** A whole page, without what surrounds its content. */
    static Outline ofPage(String html) {
        org.jsoup.nodes.Document page = Jsoup.parse(html);
        Element main = page.selectFirst("main, [role=main]");
        Element content = main != null && main.hasText() ? main : page.body();
        content.select("header, footer").stream()
                .filter(frame -> frame.closest("article, section, main") == null && frame.selectFirst("h1") == null)
                .forEach(Element::remove);
        content.select(
                        "[role~=navigation|banner|contentinfo|search], .breadcrumb, .breadcrumbs, .navbar, div.nav, ul.nav, #nav, div#footer, select, button")
                .remove();
        List<Block> blocks = of(content);
        boolean hasOwnTitle = blocks.stream().anyMatch(block -> block.level() == 1);
        return new Outline(hasOwnTitle ? "" : page.title(), List.of(), blocks, null);
    }

    static List<Block> of(Element root) {
        root.select("script, style, template, noscript, nav, svg, iframe, [hidden], [style~=(?i)display: *none]")
                .remove();
        HtmlBlocks reader = new HtmlBlocks();
        reader.visit(root);
        reader.endParagraph();
        return reader.blocks;
    }

    private void visit(Node node) {
        if (node instanceof TextNode text) {
            paragraph.append(text.getWholeText());
        } else if (node instanceof Element element) {
            if (element.isBlock() || element.nameIs("br")) {
                endParagraph();
            }
            switch (element.normalName()) {
                case "h1", "h2", "h3", "h4", "h5", "h6" -> heading(element);
                case "ul", "ol" -> list(element);
                case "table" -> table(element);
                case "pre" ->
                    add(
                            Block.Kind.CODE,
                            element.wholeText()
                                    .stripTrailing()
                                    .lines()
                                    .dropWhile(String::isBlank)
                                    .toList());
                default -> element.childNodes().forEach(this::visit);
            }
            if (element.isBlock()) {
                endParagraph();
            }
        }
    }

    private void heading(Element heading) {
        if (heading.hasText()) {
            blocks.add(Block.heading(heading.normalName().charAt(1) - '0', Markup.oneLine(heading.text()), null));
        }
    }

    private void list(Element list) {
        List<String> lines = new ArrayList<>();
        items(list, "", lines);
        add(Block.Kind.LIST, lines);
    }

    private static void items(Element list, String indent, List<String> lines) {
        int number = list.attr("start").matches("\\d{1,3}") ? Integer.parseInt(list.attr("start")) : 1;
        for (Element item : list.children()) {
            if (item.is("ul, ol")) {
                items(item, indent + "  ", lines);
                continue;
            }
            List<Element> nested = item.select("> ul, > ol");
            nested.forEach(Element::remove);
            if (item.hasText()) {
                lines.add(indent + (list.nameIs("ol") ? number++ + ". " : "- ") + Markup.oneLine(item.text()));
            }
            nested.forEach(inner -> items(inner, indent + "  ", lines));
        }
    }

    private void add(Block.Kind kind, List<String> lines) {
        if (!lines.isEmpty()) {
            blocks.add(new Block(kind, 0, lines, null));
        }
    }

    private void table(Element table) {
        List<Element> rows = table.select("> tr, > * > tr");
        if (table.selectFirst("td table, td h1, td h2") != null) { // used for layout
            table.childNodes().forEach(this::visit);
            return;
        }
        table.select("> caption").forEach(this::visit);
        MergedCells cells = new MergedCells();
        for (Element row : rows) {
            cells.startRow();
            row.children().forEach(cell -> cells.add(cell.text(), span(cell, "rowspan"), span(cell, "colspan")));
        }
        blocks.addAll(cells.blocks(null));
    }

    private static int span(Element cell, String name) {
        return cell.attr(name).matches("\\d{1,4}") ? Integer.parseInt(cell.attr(name)) : 1;
    }

    private void endParagraph() {
        String text = Markup.oneLine(paragraph.toString());
        paragraph.setLength(0);
        if (!Words.isBlank(text)) {
            blocks.add(Block.paragraph(text, null));
        }
    }
}
