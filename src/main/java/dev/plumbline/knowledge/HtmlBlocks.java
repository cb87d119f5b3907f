package dev.plumbline.knowledge;

import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Turns an HTML tree into blocks. */
final class HtmlBlocks {
    private final List<Block> blocks = new ArrayList<>();
    private final StringBuilder paragraph = new StringBuilder();

    private HtmlBlocks() {}

    static List<Block> of(Element root) {
        root.select("script, style, template, noscript, nav, svg, iframe, [hidden]")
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
                    lines(element.wholeText()
                            .lines()
                            .filter(line -> !line.isBlank())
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
        lines(lines);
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

    private void lines(List<String> lines) {
        if (!lines.isEmpty()) {
            blocks.add(new Block(Block.Kind.LIST, 0, lines, null));
        }
    }

    private void table(Element table) {
        List<List<String>> rows = table.select("> tr, > * > tr").stream()
                .filter(Element::hasText)
                .map(row -> row.children().stream().map(Element::text).toList())
                .toList();
        if (!rows.isEmpty()) {
            blocks.add(Block.table(rows, null));
        }
    }

    private void endParagraph() {
        String text = Markup.oneLine(paragraph.toString());
        paragraph.setLength(0);
        if (!Words.isBlank(text)) {
            blocks.add(Block.paragraph(text, null));
        }
    }
}
