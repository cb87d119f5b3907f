package dev.plumbline.endpoints.slack;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** Slack's markup. All text is escaped, so the only tags that are ever written are links to web addresses. */
final class Mrkdwn {
    /** Slack takes 3,000 characters in a section. */
    private static final int LONGEST_SECTION = 2900;

    private static final String FENCE = "```";
    private static final Pattern TAG = Pattern.compile("<([^<>|]*+)(?:\\|([^<>]*+))?>");
    private static final Parser MARKDOWN = Parser.builder()
            .extensions(List.of(TablesExtension.create(), StrikethroughExtension.create()))
            .maxOpenBlockParsers(16)
            .build();

    private Mrkdwn() {}

    /** A message as its writer typed it, less the mention of the bot. */
    static String read(String text, String botUser) {
        return TAG.matcher(text)
                .replaceAll(tag -> Matcher.quoteReplacement(
                        tag.group(1).equals("@" + botUser)
                                ? ""
                                : tag.group(2) == null
                                        ? tag.group(1)
                                        : (tag.group(1).startsWith("#") ? "#" : "") + tag.group(2)))
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&")
                .strip();
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** The label is escaped already. Any other address is left out. */
    static String link(String url, String label) {
        return !url.matches("(?i)https?://\\S{1,1500}")
                ? label
                : "<" + escape(url).replace("|", "%7C") + (label.isBlank() ? "" : "|" + Markup.oneLine(label)) + ">";
    }

    /** Markdown, in parts that each fit a section. */
    static List<String> sections(String markdown) {
        return packed(write(MARKDOWN.parse(markdown)).strip().lines());
    }

    /** The same for lines of Slack's markup. */
    static List<String> packed(Stream<String> lines) {
        List<String> sections = new ArrayList<>();
        StringBuilder section = new StringBuilder();
        boolean isInCode = false;
        for (String line : lines.flatMap(Mrkdwn::pieces).toList()) {
            if (section.length() + line.length() > LONGEST_SECTION) {
                sections.add(section + (isInCode ? FENCE : ""));
                section.setLength(0);
                section.append(isInCode ? FENCE + "\n" : "");
            }
            section.append(line).append('\n');
            isInCode ^= line.strip().equals(FENCE);
        }
        sections.add(section.toString());
        return sections.stream()
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList();
    }

    /** A long line is broken at a space outside a link, or failing that outside an escape. */
    private static Stream<String> pieces(String line) {
        if (line.length() <= LONGEST_SECTION) {
            return Stream.of(line);
        }
        String head = line.substring(0, LONGEST_SECTION);
        int tag = head.lastIndexOf('<') > head.lastIndexOf('>') ? head.lastIndexOf('<') : -1;
        int space = head.lastIndexOf(' ') > head.lastIndexOf('>') ? head.lastIndexOf(' ') : head.lastIndexOf('>') + 1;
        int cut = tag > 0
                ? tag
                : space > 0 ? space : head.replaceFirst("&\\w*$", "").length();
        return Stream.concat(
                Stream.of(line.substring(0, cut)), pieces(line.substring(cut).stripLeading()));
    }

    private static String write(Node node) {
        if (node instanceof Text text) {
            return escape(text.getLiteral());
        }
        if (node instanceof Code code) {
            return "`" + escape(code.getLiteral()) + "`";
        }
        if (node instanceof HtmlInline html) {
            return escape(html.getLiteral());
        }
        if (node instanceof HtmlBlock html) {
            return escape(html.getLiteral()) + "\n\n";
        }
        if (node instanceof FencedCodeBlock code) {
            return fenced(escape(code.getLiteral()));
        }
        if (node instanceof IndentedCodeBlock code) {
            return fenced(escape(code.getLiteral()));
        }
        if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            return "\n";
        }
        if (node instanceof ListBlock list) {
            return items(list);
        }
        if (node instanceof TableRow) {
            return children(node).map(Mrkdwn::write).collect(joining("  |  ", "", "\n"));
        }
        String inner = children(node).map(Mrkdwn::write).collect(joining());
        if (node instanceof Link link) {
            return inner.contains("<") ? inner : link(link.getDestination(), inner);
        }
        if (node instanceof StrongEmphasis || (node instanceof TableCell cell && cell.isHeader() && !inner.isBlank())) {
            return "*" + inner + "*";
        }
        if (node instanceof Emphasis) {
            return "_" + inner + "_";
        }
        if (node instanceof Strikethrough) {
            return "~" + inner + "~";
        }
        if (node instanceof Heading) {
            return "*" + inner + "*\n\n";
        }
        return node instanceof Paragraph || node instanceof TableBlock ? inner.stripTrailing() + "\n\n" : inner;
    }

    private static String items(ListBlock list) {
        StringBuilder items = new StringBuilder();
        int number = list instanceof OrderedList ordered ? requireNonNullElse(ordered.getMarkerStartNumber(), 1) : 0;
        for (Node item : children(list).toList()) {
            String text = write(item).strip().replace("\n\n", "\n");
            items.append(list instanceof OrderedList ? number++ + ". " : "• ")
                    .append(text.contains(FENCE) ? text : text.replace("\n", "\n    "))
                    .append('\n');
        }
        return items + "\n";
    }

    private static String fenced(String code) {
        return FENCE + "\n" + code.stripTrailing() + "\n" + FENCE + "\n\n";
    }

    private static Stream<Node> children(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
    }
}
