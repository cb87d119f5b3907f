package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNull;

import dev.plumbline.documents.formats.outline.Formula;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jsoup.nodes.Element;

/** Puts into words what a page shows by other means: ticks, filled-in fields, icons and formulas. */
final class HtmlControls {
    private static final String ICON = "img, svg, [role=img], i:empty, span:empty";

    /** The classes by which the common icon fonts name a tick and a cross. */
    private static final Pattern TICK = Pattern.compile("\\b(?:fa|bi|icon|glyphicon|mdi)-(?:check|tick|ok)\\b");

    private static final Pattern CROSS =
            Pattern.compile("\\b(?:fa|bi|icon|glyphicon|mdi)-(?:x|xmark|times|close|cross|remove)\\b");

    private HtmlControls() {}

    /** Each stays an element, so that what hides it hides its words. */
    static void putIntoWords(Element root, OutlineBuilder out) {
        root.select("math, *|math").forEach(formula -> show(formula, Formula.of(formula)));
        root.select("input").forEach(field -> show(field, shownIn(field)));
        root.select("select").forEach(list -> show(list, chosenIn(list)));
        root.select("[role=checkbox], [role=radio], [role=switch]")
                .forEach(box ->
                        box.prependText(Symbols.box(box.attr("aria-checked").equals("true")) + " "));
        for (Element icon : root.select(ICON)) {
            Element cell = icon.closest("td, th");
            String name = nameOf(icon);
            if (icon.selectFirst("svg text") != null) {
                show(icon, icon.select("text").text());
            } else if (Inline.isIconName(name) && (cell != null || isBesideText(icon))) {
                show(icon, name);
            } else if (icon.is("img, svg")) {
                show(icon, "");
                if (cell != null && !cell.hasText() && isInTableOfData(cell)) {
                    out.remark(OutlineBuilder.ICONS);
                } else if (isFigure(icon)) {
                    out.remark(OutlineBuilder.PICTURES);
                }
            }
        }
    }

    private static String shownIn(Element field) {
        return switch (field.attr("type").toLowerCase(Locale.ROOT)) {
            case "checkbox", "radio" -> Symbols.box(field.hasAttr("checked"));
            case "hidden", "password", "submit", "button", "reset", "image", "search", "file" -> "";
            default -> field.attr("value");
        };
    }

    /** A drop-down with nothing selected shows its first enabled option. One whose value is empty only asks for a choice. */
    private static String chosenIn(Element list) {
        if (list.is("[multiple], :has(option[selected])") || NumberUtils.toInt(list.attr("size")) > 1) {
            return list.select("option[selected]").text();
        }
        Element first = list.selectFirst("option:not([disabled], optgroup[disabled] > *)");
        return first == null || (first.hasAttr("value") && first.attr("value").isEmpty()) ? "" : first.text();
    }

    private static String nameOf(Element icon) {
        return Stream.of(
                        icon.attr("alt"),
                        icon.attr("aria-label"),
                        icon.select("> title").text(),
                        icon.attr("title"),
                        TICK.matcher(icon.className()).find()
                                ? "✓"
                                : CROSS.matcher(icon.className()).find() ? "✗" : "")
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("");
    }

    private static boolean isBesideText(Element icon) {
        Element line = icon.closest("li, p, dd");
        return line != null && line.hasText() && icon.closest("a") == null;
    }

    private static boolean isInTableOfData(Element cell) {
        Element table = cell.closest("table");
        return table != null && table.selectFirst("th") != null;
    }

    private static boolean isFigure(Element picture) {
        return picture.closest("figure") != null
                || NumberUtils.toInt(picture.attr("width")) >= 300
                || (!picture.hasAttr("width")
                        && picture.is("p > img:only-child")
                        && !requireNonNull(picture.parent()).hasText());
    }

    private static void show(Element element, String words) {
        element.tagName("span").text(words.isBlank() ? "" : " " + words + " ");
    }
}
