package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Reads ODT, ODS and ODP from their XML, since Tika's XHTML has lost which text is raised, struck or hidden. */
final class OpenDocumentReader {
    private static final int MOST_REPEATS = 200;

    /** What a text stands on, such as the page or a frame. The elements that are named only hold it. */
    private static final String GROUND =
            ":not(text|p, text|h, text|list, text|list-item, text|list-header, text|section,"
                    + " table|table, table|table-header-rows, table|table-row, table|table-cell)";

    private final OutlineBuilder out;
    private final Map<String, Element> styles = new HashMap<>();
    private final Map<String, String> fonts = new HashMap<>();
    private final Map<String, int[]> counts = new HashMap<>();
    private final List<String> code = new ArrayList<>();
    private @Nullable Integer page;
    private boolean hasConditionalFormats;

    /** True for slides with no picture and no colour that could lie behind a text. */
    private boolean hasNoBackgrounds;

    private OpenDocumentReader(OutlineBuilder out) {
        this.out = out;
    }

    static void read(Map<String, byte[]> parts, OutlineBuilder out) throws Unreadable {
        if (xml(parts, "META-INF/manifest.xml").selectFirst("manifest|encryption-data") != null) {
            throw Unreadable.locked();
        }
        OpenDocumentReader reader = new OpenDocumentReader(out);
        Element content = xml(parts, "content.xml");
        for (Element part : List.of(xml(parts, "styles.xml"), content)) {
            part.select("style|font-face")
                    .forEach(font -> reader.fonts.put(font.attr("style:name"), font.attr("svg:font-family")));
            part.select("style|style, text|list-style")
                    .forEach(style -> reader.styles.put(style.attr("style:name"), style));
        }
        reader.hasConditionalFormats = content.selectFirst("style|map") != null;
        reader.hasNoBackgrounds = Stream.concat(
                        content.select("draw|page *, draw|page").stream(),
                        xml(parts, "styles.xml").select("style|master-page, style|master-page *").stream())
                .noneMatch(reader::isColoured);
        out.date(xml(parts, "meta.xml").select("dc|date").text());
        if (content.selectFirst("office|annotation") != null) {
            out.remark(OutlineBuilder.COMMENTS);
        }
        content.select("office|annotation, text|tracked-changes, text|table-of-content, text|ruby-text")
                .remove();
        if (content.selectFirst("office|text") != null) {
            out.margin(xml(parts, "styles.xml")
                    .select("office|master-styles :is(style|header, style|footer)")
                    .text());
        }
        OpenDocumentObjects.putIntoWords(content, parts, out);
        content.select("office|body").forEach(reader::block);
    }

    static Element xml(Map<String, byte[]> parts, String name) {
        return Jsoup.parse(new String(parts.getOrDefault(name, new byte[0]), UTF_8), Parser.xmlParser());
    }

    private void block(Element element) {
        if (look(element, Look.PLAIN) == Look.HIDDEN) {
            out.remark(OutlineBuilder.HIDDEN);
            return;
        }
        switch (element.tagName()) {
            case "text:h" -> out.heading(number(element, "text:outline-level"), text(element), page);
            case "text:p" -> paragraph(element);
            case "text:list" -> list(element, 0, element.attr("text:style-name"));
            case "table:table" -> table(element);
            case "draw:g" -> OpenDocumentObjects.inReadingOrder(element).forEach(this::block);
            case "draw:page" -> {
                page = page == null ? 1 : page + 1;
                OpenDocumentObjects.inReadingOrder(element).forEach(this::block);
            }
            default -> {
                if (element.attr("presentation:class").equals("title")) {
                    out.heading(2, text(element), page);
                } else {
                    element.children().forEach(this::block);
                }
            }
        }
    }

    /** The lines of code are a paragraph each, and the last one adds them all. */
    private void paragraph(Element paragraph) {
        if (!isCode(paragraph)) {
            out.paragraph(text(paragraph), page);
            return;
        }
        for (Element span : paragraph.select("text|span")) {
            Look look = look(span, Look.PLAIN);
            if (span.hasText() && !look.isShown()) {
                out.remark(look == Look.STRUCK ? OutlineBuilder.STRUCK : OutlineBuilder.HIDDEN);
                span.remove();
            }
        }
        paragraph
                .select("text|s")
                .forEach(spaces -> spaces.text(" ".repeat(Math.min(MOST_REPEATS, number(spaces, "text:c")))));
        paragraph.select("text|tab").forEach(tab -> tab.text("\t"));
        paragraph.select("text|line-break").forEach(end -> end.text("\n"));
        code.add(paragraph.wholeText());
        if (!isCode(paragraph.nextElementSibling())) {
            out.code(String.join("\n", code), page);
            code.clear();
        }
    }

    private boolean isCode(@Nullable Element element) {
        return element != null
                && element.tagName().equals("text:p")
                && look(element, Look.PLAIN).isShown()
                && stylesOf(element).anyMatch(style -> style.attr("style:name").matches("(?i)preformatted.*|code.*"));
    }

    private boolean isColoured(Element shape) {
        return shape.tagName().equals("draw:image")
                || Stream.concat(stylesOf(shape), Stream.ofNullable(styles.get(shape.attr("presentation:style-name"))))
                        .flatMap(style -> style.select("[draw:fill]").stream())
                        .limit(1)
                        .anyMatch(fill -> !fill.attr("draw:fill").equals("none")
                                && !(fill.attr("draw:fill").equals("solid")
                                        && fill.attr("draw:fill-color").equals("#ffffff")));
    }

    private boolean isWhiteOnPaper(TextNode run) {
        Element holder = requireNonNull(run.parent());
        Element paragraph = holder.closest("text|p, text|h");
        if (paragraph == null) {
            return false;
        }
        Element ground = paragraph.closest(GROUND);
        return (requireNonNull(ground).tagName().equals("office:text")
                        || (hasNoBackgrounds
                                && paragraph.closest("draw|page") != null
                                && paragraph.closest("table|table") == null))
                && isWhite(Stream.iterate(holder, each -> !ground.equals(each), Element::parent)
                        .toList());
    }

    private boolean isWhiteOnPaper(Element cell, Element row) {
        return !hasConditionalFormats && cell.closest("office|spreadsheet") != null && isWhite(List.of(cell, row));
    }

    /** The holders of a text come innermost first, and the first that names a colour decides. */
    private boolean isWhite(List<Element> holders) {
        return holders.stream()
                        .flatMap(this::stylesOf)
                        .flatMap(style -> style.select("[fo:color], [style:use-window-font-color=true]").stream())
                        .limit(1)
                        .anyMatch(text -> text.attr("fo:color").equals("#ffffff"))
                && holders.stream()
                        .flatMap(this::stylesOf)
                        .noneMatch(style -> style.selectFirst(
                                        "[fo:background-color^=#], [draw:fill=solid], style|background-image[xlink:href]")
                                != null);
    }

    /** The element's own style, then the one that this is based on, and so on. */
    private Stream<Element> stylesOf(Element element) {
        return Stream.iterate(
                        styles.get(element.attr("text:style-name")
                                + element.attr("table:style-name")
                                + element.attr("draw:style-name")),
                        Objects::nonNull,
                        style -> styles.get(style.attr("style:parent-style-name")))
                .limit(10);
    }

    private void list(Element list, int depth, String style) {
        int level = Math.min(depth, 9);
        Element format = styles.containsKey(style)
                ? styles.get(style).selectFirst("text|list-level-style-number[text:level=" + (level + 1) + "]")
                : null;
        int[] count = counts.computeIfAbsent(style, any -> new int[10]);
        if (!list.hasAttr("text:continue-list")
                && !list.attr("text:continue-numbering").equals("true")
                && depth == 0) {
            Arrays.fill(count, 0);
        }
        for (Element item : list.children()) {
            boolean isFirst = true;
            for (Element part : item.children()) {
                if (part.tagName().equals("text:list")) {
                    list(part, depth + 1, style);
                } else if (isFirst && part.tagName().equals("text:p")) {
                    count[level] = item.hasAttr("text:start-value")
                            ? number(item, "text:start-value")
                            : count[level] == 0 && format != null
                                    ? number(format, "text:start-value")
                                    : count[level] + 1;
                    Arrays.fill(count, level + 1, count.length, 0);
                    String text = text(part);
                    if (!text.isEmpty()) {
                        out.item(depth, format == null ? "" : label(format, count, level), text, page);
                    }
                } else {
                    block(part);
                }
                isFirst = false;
            }
        }
    }

    private static String label(Element format, int[] count, int level) {
        String above = IntStream.range(Math.max(0, level + 1 - number(format, "text:display-levels")), level)
                .mapToObj(i -> count[i] + ".")
                .collect(joining());
        return format.attr("style:num-prefix")
                + above
                + OutlineBuilder.numeral(format.attr("style:num-format"), count[level])
                + format.attr("style:num-suffix");
    }

    private void table(Element table) {
        boolean isSheet = requireNonNull(table.parent()).tagName().equals("office:spreadsheet");
        List<Element> floating = isSheet
                ? table.select("table|shapes, :is(table|table-cell, table|covered-table-cell)"
                                + " > :is(draw|frame, draw|custom-shape, draw|rect, draw|g)")
                        .remove()
                : List.of();
        BitSet hiddenColumns = new BitSet();
        int columns = 0;
        for (Element column : table.select("table|table-column")) {
            int end = columns + Math.min(MOST_REPEATS, number(column, "table:number-columns-repeated"));
            hiddenColumns.set(columns, end, isCollapsed(column));
            columns = end;
        }
        List<List<String>> rows = new ArrayList<>();
        for (Element row : table.select("table|table-row")) {
            if (table.equals(row.closest("table|table"))) {
                List<String> cells = cells(row, hiddenColumns, rows.isEmpty() ? List.of() : rows.get(rows.size() - 1));
                if (!isCollapsed(row)) {
                    int repeats = cells.isEmpty() ? 1 : number(row, "table:number-rows-repeated");
                    if (repeats > MOST_REPEATS) {
                        out.remark("of a run of equal rows, only the first " + MOST_REPEATS + " were read");
                    }
                    rows.addAll(Collections.nCopies(Math.min(MOST_REPEATS, repeats), cells));
                } else if (!cells.isEmpty()) {
                    out.remark(OutlineBuilder.HIDDEN);
                }
            }
        }
        if (isSheet && (table.hasText() || !floating.isEmpty())) {
            out.heading(2, table.attr("table:name"), null);
        }
        if (table.closest("chart|chart") == null) {
            Grid.read(rows, Grid.Header.UNKNOWN, page, out);
        } else {
            out.table(rows, page);
        }
        floating.forEach(this::block);
    }

    /** A covered cell is part of a merged one: the one at its left if that spans it, or else the one above. */
    private List<String> cells(Element row, BitSet hiddenColumns, List<String> above) {
        List<String> cells = new ArrayList<>();
        int column = 0;
        int spanEnd = 0;
        for (Element cell : row.children()) {
            boolean isCovered = cell.tagName().equals("table:covered-table-cell");
            spanEnd = isCovered ? spanEnd : column + number(cell, "table:number-columns-spanned");
            boolean isHidden = cell.hasText() && (isCovered || isWhiteOnPaper(cell, row));
            String text = isHidden ? "" : text(cell);
            if (isHidden) {
                out.remark(OutlineBuilder.HIDDEN);
            }
            for (int i = Math.min(MOST_REPEATS, number(cell, "table:number-columns-repeated")); i > 0; i--, column++) {
                if (!hiddenColumns.get(column)) {
                    cells.add(
                            isCovered && column >= spanEnd && cells.size() < above.size()
                                    ? above.get(cells.size())
                                    : text);
                } else if (!text.isEmpty()) {
                    out.remark(OutlineBuilder.HIDDEN);
                }
            }
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static boolean isCollapsed(Element line) {
        return line.attr("table:visibility").matches("collapse|filter");
    }

    private String text(Element element) {
        Inline text = new Inline(out);
        inline(element, Look.PLAIN, "", text);
        return text.take();
    }

    private void inline(Node node, Look outer, String link, Inline text) {
        if (node instanceof TextNode run) {
            text.add(Symbols.shown(run.getWholeText(), fontOf(run)), isWhiteOnPaper(run) ? Look.HIDDEN : outer, link);
        } else if (node instanceof Element element) {
            Look look = look(element, outer);
            if (look == Look.HIDDEN && element.tagName().equals("text:note")) {
                out.remark(OutlineBuilder.HIDDEN);
                return;
            }
            switch (element.tagName()) {
                case "text:note-citation" -> {}
                case "text:note-body", "draw:text-box" ->
                    text.note(element.children().stream().map(this::text).collect(joining(" ")));
                default -> {
                    if (element.tagName().matches("text:(?:p|h|s|tab|line-break)")) {
                        text.add(" ", Look.PLAIN, link);
                    }
                    element.childNodes()
                            .forEach(child -> inline(
                                    child,
                                    look,
                                    element.tagName().equals("text:a") ? element.attr("xlink:href") : link,
                                    text));
                }
            }
        }
    }

    private String fontOf(TextNode run) {
        return Stream.iterate(run.parent(), Objects::nonNull, Node::parent)
                .limit(2)
                .flatMap(holder -> stylesOf((Element) holder))
                .map(style ->
                        fonts.getOrDefault(style.select("style|text-properties").attr("style:font-name"), ""))
                .filter(font -> !font.isEmpty())
                .findFirst()
                .orElse("");
    }

    private Look look(Element element, Look outer) {
        return stylesOf(element)
                .map(OpenDocumentReader::look)
                .reduce(element.attr("text:display").equals("none") ? Look.HIDDEN : outer, Look::with);
    }

    private static Look look(Element style) {
        if (style.selectFirst("[text:display=none], [table:display=false], [presentation:visibility=hidden]") != null) {
            return Look.HIDDEN;
        }
        if (style.selectFirst("[style:text-line-through-style~=^(?!none)]") != null) {
            return Look.STRUCK;
        }
        if (style.selectFirst("[style:text-position~=^(super|[1-9])]") != null) {
            return Look.RAISED;
        }
        return style.selectFirst("[style:text-position~=^(sub|-)]") != null ? Look.LOWERED : Look.PLAIN;
    }

    private static int number(Element element, String attribute) {
        return element.attr(attribute).matches("\\d{1,8}") ? Integer.parseInt(element.attr(attribute)) : 1;
    }
}
