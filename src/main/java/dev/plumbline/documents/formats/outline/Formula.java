package dev.plumbline.documents.formats.outline;

import dev.plumbline.text.Markup;
import java.util.List;
import java.util.Locale;
import org.jsoup.nodes.Element;

/** Writes a formula, in MathML or in Office's own markup, on one line: 1/12, (a+b)/2, x^2, √(n). */
public final class Formula {
    private Formula() {}

    public static String of(Element formula) {
        return Markup.oneLine(text(formula).replaceAll("[\u2061-\u2064]", " "));
    }

    public static String fraction(String above, String below) {
        return grouped(above) + "/" + grouped(below);
    }

    private static String text(Element element) {
        List<String> parts = element.children().stream()
                .filter(child -> !name(child).matches("\\w+pr|annotation.*|mphantom|del"))
                .map(Formula::text)
                .toList();
        String first = parts.isEmpty() ? "" : parts.get(0);
        String second = parts.size() < 2 ? "" : parts.get(1);
        String third = parts.size() < 3 ? "" : parts.get(2);
        return switch (name(element)) {
            case "t", "mi", "mn", "mo", "mtext", "ms" -> element.wholeText();
            case "f", "mfrac" -> " " + fraction(first, second) + " ";
            case "ssup", "msup" -> grouped(first) + script("^", second);
            case "ssub", "msub", "munder", "limlow" -> first + script("_", second) + " ";
            case "ssubsup", "msubsup", "munderover" -> first + script("_", second) + script("^", third) + " ";
            case "nary" -> property(element, "chr", "∫") + script("_", first) + script("^", second) + " " + third;
            case "msqrt" -> "√(" + String.join("", parts) + ")";
            case "rad" -> root(second, first);
            case "mroot" -> root(first, second);
            case "d" ->
                property(element, "begchr", "(")
                        + String.join(property(element, "sepchr", "|"), parts)
                        + property(element, "endchr", ")");
            case "mfenced" ->
                (element.hasAttr("open") ? element.attr("open") : "(")
                        + String.join(", ", parts)
                        + (element.hasAttr("close") ? element.attr("close") : ")");
            case "m", "eqarr", "mtable" -> String.join("; ", parts);
            case "mr", "mtr" -> String.join(", ", parts);
            case "func" -> String.join(" ", parts);
            default -> parts.isEmpty() ? element.ownText() : String.join("", parts);
        };
    }

    private static String root(String base, String degree) {
        return degree.isBlank() ? "√(" + base.strip() + ")" : grouped(base) + "^(1/" + grouped(degree) + ")";
    }

    private static String script(String mark, String text) {
        return text.isBlank() ? "" : mark + grouped(text);
    }

    private static String grouped(String text) {
        return text.strip().matches("[\\p{L}\\d.,]*|\\([^()]*\\)") ? text.strip() : "(" + text.strip() + ")";
    }

    private static String property(Element element, String name, String otherwise) {
        return element.children().stream()
                .limit(1)
                .flatMap(properties -> properties.children().stream())
                .filter(property -> name(property).equals(name))
                .map(property -> property.attr("m:val"))
                .findFirst()
                .orElse(otherwise);
    }

    private static String name(Element element) {
        return element.tag().localName().toLowerCase(Locale.ROOT);
    }
}
