package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNull;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.MergedCells;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Turns an HTML tree into blocks. */
final class HtmlBlocks {
    private static final String NOTE_REFERENCE =
            "a[data-footnote-ref], a[role=doc-noteref], a[epub:type=noteref], a.footnote";

    private final OutlineBuilder out;
    private final HtmlLooks looks;
    private final Map<Element, Element> notes = new HashMap<>();
    private final Inline paragraph;
    private int depth = -1;
    private String quoteMark = "";
    /** The number of the list item whose text comes next; empty for a bullet. */
    private @Nullable String number;

    private HtmlBlocks(OutlineBuilder out, HtmlLooks looks) {
        this.out = out;
        this.looks = looks;
        this.paragraph = new Inline(out);
    }

    static void read(Element root, OutlineBuilder out) {
        HtmlBlocks reader = new HtmlBlocks(out, new HtmlLooks(root.root()));
        root.select("script, style, template, noscript, nav, a[data-footnote-backref], a[role=doc-backlink]")
                .remove();
        root.select("button").stream()
                .filter(button -> !reader.looks.titlesPanel(button))
                .forEach(Element::remove);
        if (!root.select("iframe, frame, object, embed").remove().isEmpty()) {
            out.remark(OutlineBuilder.EMBEDDED);
        }
        HtmlControls.putIntoWords(root, out);
        reader.takeNotes(root);
        root.childNodes().forEach(node -> reader.visit(node, Look.PLAIN, ""));
        reader.endParagraph();
    }

    /** Takes each footnote from the foot of the page, to be read where it is referred to. */
    private void takeNotes(Element root) {
        Map<String, Element> byId = new HashMap<>();
        root.select("li[id], aside[id], div.footnote[id]").forEach(note -> byId.put("#" + note.id(), note));
        for (Element reference : root.select(NOTE_REFERENCE)) {
            Element note = byId.get(reference.attr("href"));
            if (note != null && note.selectFirst(NOTE_REFERENCE) == null) {
                notes.put(reference, note);
            }
        }
        notes.values().forEach(Element::remove);
    }

    private void visit(Node node, Look outer, String link) {
        if (!(node instanceof Element element) || notes.containsKey(element)) {
            inline(node, outer, link, paragraph);
            return;
        }
        Look look = look(element, outer);
        if (!look.isShown()) {
            paragraph.add(element.text(), look, "");
            return;
        }
        boolean breaks = isBlock(element);
        if (breaks) {
            endLine(element);
        }
        switch (element.normalName()) {
            case "h1", "h2", "h3", "h4", "h5", "h6" ->
                out.heading(element.normalName().charAt(1) - '0', textOf(element), null);
            case "ul", "ol" -> list(element);
            case "table" -> table(element);
            case "blockquote" -> quotation(element, look, link);
            case "pre" -> code(element);
            default -> element.childNodes().forEach(child -> visit(child, look, link(element, link)));
        }
        if (breaks) {
            endLine(element);
        }
    }

    private void code(Element block) {
        List<Element> unseen = block.select("*").stream()
                .filter(part -> part.hasText() && !looks.of(part).isShown())
                .toList();
        unseen.forEach(part -> paragraph.add(part.text(), looks.of(part), ""));
        unseen.forEach(Element::remove);
        out.code(block.wholeText(), null);
    }

    private void inline(Node node, Look outer, String link, Inline text) {
        if (node instanceof TextNode run) {
            text.add(Symbols.shown(run.getWholeText(), looks.fontOf(run)), outer, link);
        } else if (node instanceof Element element && notes.containsKey(element)) {
            text.note(textOf(requireNonNull(notes.get(element))));
        } else if (node instanceof Element element) {
            String gap = isBlock(element) ? " " : "";
            Look look = look(element, outer);
            text.add(gap, outer, link);
            element.childNodes().forEach(child -> inline(child, look, link(element, link), text));
            text.add(gap, outer, link);
        }
    }

    private String textOf(Element element) {
        Inline text = new Inline(out);
        inline(element, Look.PLAIN, "", text);
        return text.take();
    }

    private Look look(Element element, Look outer) {
        return outer.with(looks.of(element));
    }

    private static String link(Element element, String outer) {
        return element.nameIs("a") && !element.attr("href").startsWith("#") ? element.absUrl("href") : outer;
    }

    /** jsoup counts del and ins as blocks, though they stand within a sentence. */
    private static boolean isBlock(Element element) {
        return switch (element.normalName()) {
            case "br", "button", "summary", "details" -> true;
            case "del", "ins" -> false;
            default -> element.isBlock();
        };
    }

    /** Only a quoted email is marked. Other pages use the element for notes of their own. */
    private void quotation(Element element, Look look, String link) {
        String outer = quoteMark;
        quoteMark = element.attr("type").equals("cite") ? "> " : outer;
        element.childNodes().forEach(child -> visit(child, look, link));
        endLine(element);
        quoteMark = outer;
    }

    private void list(Element list) {
        int count = list.attr("start").matches("\\d{1,3}") ? Integer.parseInt(list.attr("start")) : 1;
        depth++;
        for (Element item : list.children()) {
            count = item.attr("value").matches("\\d{1,3}") ? Integer.parseInt(item.attr("value")) : count;
            if (!item.is("ul, ol")) {
                number = list.nameIs("ol") ? OutlineBuilder.numeral(list.attr("type"), count++) + "." : "";
            }
            visit(item, Look.PLAIN, "");
            endParagraph();
            number = null;
        }
        depth--;
    }

    private void table(Element table) {
        if (table.selectFirst("td table, td h1, td h2") != null) { // used for layout
            table.childNodes().forEach(child -> visit(child, Look.PLAIN, ""));
            return;
        }
        table.select("> caption").forEach(caption -> out.paragraph(textOf(caption), null));
        List<Element> rows = table.select("> tr, > * > tr");
        MergedCells cells = new MergedCells();
        for (Element row : rows) {
            Look look = look(row, look(requireNonNull(row.parent()), Look.PLAIN));
            if (!look.isShown()) {
                paragraph.add(row.text(), look, "");
                continue;
            }
            cells.startRow();
            row.children().forEach(cell -> cells.add(textOf(cell), span(cell, "rowspan"), span(cell, "colspan")));
        }
        cells.addTo(out, rows.isEmpty() ? Grid.Header.UNKNOWN : header(rows.get(0)), null);
    }

    private static Grid.Header header(Element row) {
        if (!row.hasText()) {
            return row.selectFirst("th") == null ? Grid.Header.UNKNOWN : Grid.Header.NONE;
        }
        if (row.closest("thead") != null || row.select("td").stream().noneMatch(Element::hasText)) {
            return Grid.Header.FIRST_ROW;
        }
        return row.child(0).nameIs("th") && row.select("th").size() == 1 ? Grid.Header.NONE : Grid.Header.UNKNOWN;
    }

    private static int span(Element cell, String name) {
        return cell.attr(name).matches("\\d{1,4}") ? Integer.parseInt(cell.attr(name)) : 1;
    }

    /** The paragraphs of one list item stay on one line. */
    private void endLine(Element block) {
        if (depth >= 0 && !block.is("ul, ol, table, pre, h1, h2, h3, h4, h5, h6")) {
            paragraph.add(" ");
        } else {
            endParagraph();
        }
    }

    private void endParagraph() {
        String words = paragraph.take();
        if (Words.isBlank(words)) {
            return;
        }
        String text = quoteMark + words;
        if (depth < 0) {
            out.paragraph(text, null);
        } else if (number == null) {
            out.line("  ".repeat(Math.min(8, depth) + 1) + text, null);
        } else {
            out.item(depth, number, text, null);
        }
        number = null;
    }
}
