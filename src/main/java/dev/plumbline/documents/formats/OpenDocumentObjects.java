package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Formula;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.ReadingOrder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Turns what an OpenDocument file draws, such as formulas, charts and check boxes, into text and tables within its content. */
final class OpenDocumentObjects {
    private static final Pattern LENGTH = Pattern.compile("(-?[\\d.]{1,12})(\\w*)");
    private static final Map<String, Double> POINTS = Map.of("in", 72.0, "cm", 72 / 2.54, "mm", 7.2 / 2.54);

    /** In points. A narrower picture is a logo or an icon. */
    private static final int WIDE_PICTURE = 150;

    private OpenDocumentObjects() {}

    static void putIntoWords(Element content, Map<String, byte[]> parts, OutlineBuilder out) {
        for (Element object : content.select("draw|object, draw|object-ole")) {
            object.siblingElements().remove(); // its picture for other programs
            embed(
                    object,
                    OpenDocumentReader.xml(
                            parts, object.attr("xlink:href").replaceAll("^\\./|/$", "") + "/content.xml"),
                    out);
        }
        for (Element frame : content.select("draw|frame:has(> draw|image):not(:has(table|table))")) {
            String name = frame.select("> svg|title, > svg|desc").stream()
                    .map(Element::text)
                    .filter(Inline::isIconName)
                    .findFirst()
                    .orElse("");
            if (points(frame, "svg:width") >= WIDE_PICTURE) {
                out.remark(OutlineBuilder.PICTURES);
            } else if (!name.isEmpty()) {
                frame.before(new TextNode(" " + name + " "));
            }
        }
        Map<String, Element> controls = new HashMap<>();
        content.select("office|forms [form:id]").forEach(control -> controls.put(control.attr("form:id"), control));
        for (Element place : content.select("draw|control")) {
            Optional.ofNullable(controls.get(place.attr("draw:control")))
                    .ifPresent(control -> place.appendElement("text:p").text(shownIn(control) + " "));
        }
        content.select("field|fieldmark[field:type$=FORMCHECKBOX]")
                .forEach(box -> box.text(
                        Symbols.box(box.selectFirst("[field:name=Checkbox_Checked][field:value=true]") != null)));
        content.select("svg|title, svg|desc, office|forms").remove();
    }

    private static void embed(Element object, Element inner, OutlineBuilder out) {
        Element formula = inner.selectFirst("math, *|math");
        if (formula != null) {
            object.appendElement("text:p").text(Formula.of(formula) + " ");
        } else if (inner.selectFirst("office|chart") == null) {
            out.remark(OutlineBuilder.EMBEDDED);
        } else if (object.closest("office|spreadsheet") == null) { // there its values are in the sheet
            Element paragraph = object.closest("text|p");
            Element chart =
                    new Element("chart:chart").appendChildren(inner.select("chart|chart > chart|title, table|table"));
            requireNonNullElse(paragraph, object).after(chart);
        }
    }

    private static String shownIn(Element control) {
        return control.is("form|checkbox, form|radio")
                ? Symbols.box(control.is("[form:current-state=checked], [form:current-selected=true]")) + " "
                        + control.attr("form:label")
                : control.attr("form:current-value")
                        + control.select("[form:current-selected=true]").attr("form:label");
    }

    /** The shapes of a slide or a group: its title first, and its notes last. */
    static List<Element> inReadingOrder(Element holder) {
        List<Element> titles = holder.select("> [presentation:class=title]");
        List<Element> notes = holder.select("> presentation|notes");
        List<Element> others = ReadingOrder.of(holder.children().stream()
                .filter(shape -> shape.hasText() && !titles.contains(shape) && !notes.contains(shape))
                .map(shape ->
                        new ReadingOrder.Box<>(shape, area(shape), shape.text().length()))
                .toList());
        return Stream.of(titles, others, notes).flatMap(List::stream).toList();
    }

    private static Rectangle2D area(Element shape) {
        return shape.select("[svg:x]").stream()
                .<Rectangle2D>map(part -> new Rectangle2D.Double(
                        points(part, "svg:x"),
                        points(part, "svg:y"),
                        points(part, "svg:width"),
                        points(part, "svg:height")))
                .reduce(Rectangle2D::createUnion)
                .orElse(new Rectangle2D.Double());
    }

    private static double points(Element shape, String attribute) {
        Matcher length = LENGTH.matcher(shape.attr(attribute));
        return length.matches() ? NumberUtils.toDouble(length.group(1)) * POINTS.getOrDefault(length.group(2), 1.0) : 0;
    }
}
