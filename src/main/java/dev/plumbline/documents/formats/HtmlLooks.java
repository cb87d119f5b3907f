package dev.plumbline.documents.formats;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Inline.Look;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Selector;

/** How each element of a page shows: by its tag, its style attribute and the page's own style sheets. */
final class HtmlLooks {
    private static final Pattern CONDITIONAL =
            Pattern.compile("@[^{};]*+\\{(?:[^{}]*+\\{[^{}]*+})*+[^{}]*+}|/\\*(?s:.*?)\\*/");
    private static final Pattern RULE = Pattern.compile("\\G([^{}]*+)\\{([^{}]*+)}");
    private static final Pattern UNSEEN = Pattern.compile(
            ";(?:display:none|visibility:(?:hidden|collapse)|color:transparent|(?:opacity|font-size):0(?:\\.0+)?(?:[a-z]{2,3}|%)?|(?:left|top|text-indent):-\\d{4,}[a-z]+)[;!]");
    private static final Pattern RAISED =
            Pattern.compile(";(?:vertical-align:(?:super|[2-9]\\d%)|(?:vertical-align:|top:-)0?\\.[2-9]\\d*em)");
    private static final Pattern WHITE = Pattern.compile(";color:(?:white|#fff(?:fff)?|rgb\\(255,255,255\\))[;!]");
    private static final Pattern OF_INTEREST = Pattern.compile(
            "(?i)display|visibility|opacity|font-size: *0|line-through|vertical-align|top: *-|symbol|dings");
    private static final String OPENER =
            "button, summary, [aria-expanded], [aria-controls], [data-toggle], [data-bs-toggle], [onclick]";
    private static final Pattern FONT = Pattern.compile(";font-family:[\"']?([^,;\"']+)");

    /** The classes that hide an element in the common style libraries, unless another shows it on a wide screen. */
    private static final String HIDING_CLASSES =
            ":is(.hidden, .hide, .d-none, .is-hidden, .invisible):not([class~=\\bd-(sm|md|lg|xl)-|\\b(sm|md|lg|xl):])";

    private static final int MOST_RULES = 500;

    private final IdentityHashMap<Element, String> sheetStyles = new IdentityHashMap<>();
    private final boolean linksSheets;
    private final Set<String> openedIds = new HashSet<>();

    HtmlLooks(Element page) {
        linksSheets = page.selectFirst("link[rel=stylesheet]") != null;
        String sheets = page.select("style").stream()
                .filter(style -> !style.attr("media").contains("print"))
                .map(Element::data)
                .collect(joining("\n"));
        RULE.matcher(CONDITIONAL.matcher(sheets).replaceAll(""))
                .results()
                .filter(rule -> OF_INTEREST.matcher(rule.group(2)).find())
                .limit(MOST_RULES)
                .forEach(rule -> {
                    try {
                        page.select(rule.group(1))
                                .forEach(element ->
                                        sheetStyles.merge(element, rule.group(2), (first, next) -> first + ";" + next));
                    } catch (Selector.SelectorParseException | IllegalArgumentException ofAState) {
                        // A selector such as :hover does not describe the page at rest.
                    }
                });
        for (String name : List.of("aria-controls", "data-target", "data-bs-target", "href")) {
            page.select("[" + name + "]")
                    .forEach(opener -> openedIds.addAll(
                            List.of(opener.attr(name).replaceFirst("^#", "").split(" "))));
        }
        openedIds.remove("");
    }

    Look of(Element element) {
        String style = style(element);
        if (isUnseen(element, style) && !opens(element)) {
            return Look.HIDDEN;
        }
        if (style.contains("line-through")) {
            return Look.STRUCK;
        }
        return switch (element.normalName()) {
            case "del", "s", "strike" -> Look.STRUCK;
            case "sup" -> Look.RAISED;
            case "sub" -> Look.LOWERED;
            default ->
                !element.isBlock() && RAISED.matcher(style).find()
                        ? Look.RAISED
                        : style.contains(";vertical-align:sub") ? Look.LOWERED : Look.PLAIN;
        };
    }

    /** The font that the element around the text names, if it names one. */
    String fontOf(TextNode run) {
        Element element = run.parent();
        if (element == null || (element.attributesSize() == 0 && sheetStyles.isEmpty())) {
            return "";
        }
        Matcher font = FONT.matcher(style(element));
        return font.find() ? font.group(1) : element.attr("face");
    }

    /** A button that opens a panel is that panel's heading, as in an accordion. */
    boolean titlesPanel(Element button) {
        Element next = button.nextElementSibling();
        return button.is("[aria-expanded], [aria-controls], [data-toggle], [data-bs-toggle]")
                || button.closest("h1, h2, h3, h4, h5, h6, th, dt") != null
                || (next != null && isUnseen(next, style(next)));
    }

    /** The declarations that hold for the element, as ";name:value;". Of two with one name the later wins. */
    private String style(Element element) {
        String all = sheetStyles.getOrDefault(element, "")
                + (element.nameIs("font") ? ";color:" + element.attr("color") : "") + ";" + element.attr("style");
        Map<String, String> byName = new HashMap<>();
        for (String declaration :
                all.toLowerCase(Locale.ROOT).replaceAll("\\s", "").split(";", -1)) {
            byName.put(declaration.replaceFirst(":.*", ""), declaration);
        }
        return ";" + String.join(";", byName.values()) + ";";
    }

    /** White text is unseen only where nothing may give it a background. In code, white is a highlighter's colour. */
    private boolean isUnseen(Element element, String style) {
        return element.hasAttr("hidden")
                || (linksSheets && element.hasAttr("class") && element.is(HIDING_CLASSES))
                || UNSEEN.matcher(style).find()
                || (WHITE.matcher(style).find()
                        && element.closest("[class], [id], [bgcolor], [background], [style*=background], pre *")
                                == null);
    }

    /** True for a closed panel or tab, which a person can open. */
    private boolean opens(Element element) {
        Element before = element.previousElementSibling();
        return openedIds.contains(element.id())
                || element.is("[role=tabpanel], [hidden=until-found], body")
                || (before != null && (before.is(OPENER) || before.children().is(OPENER)));
    }
}
