package dev.plumbline.documents.formats;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.footnotes.FootnotesExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;

/** Reads Markdown and MDX by way of HTML, so that HTML inside it is understood too. */
final class MarkdownReader {
    private static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.create(),
            FootnotesExtension.create(),
            StrikethroughExtension.builder().requireTwoTildes(true).build());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(EXTENSIONS).build();
    private static final String FENCED = "(?<fenced>^[ \\t]*+(?<fence>`{3,}+|~{3,}+).*?^[ \\t]*+\\k<fence>)";
    private static final Pattern TEMPLATE_COMMENT =
            Pattern.compile("(?s)\\{%-?\\s*comment\\s*-?%}.*?\\{%-?\\s*endcomment\\s*-?%}");
    private static final Pattern TEMPLATE_TAG = Pattern.compile("(?sm)" + FENCED + "|\\{%.{0,1000}?%}");
    private static final Pattern NAME_ARGUMENT = Pattern.compile("\\{%\\s*\\w+\\s+[\"']([\\w#-]+)[\"']\\s*%}");
    private static final Pattern SCRIPT = Pattern.compile(
            "(?sm)" + FENCED
                    + "|(?<=\\A|\\n\\n)\\n?(?:import|export) .*?(?=\\n\\n|\\z)|\\{/\\*.*?\\*/}|</?[A-Z]\\w*+(?:\\s[^<>]*+)?/?>");
    private static final Pattern BARE_TAG = Pattern.compile("<(\\p{L}[\\w-]*+)[^<>=/]*+>");
    private static final Pattern CLOSING_TAG = Pattern.compile("</([\\w-]++)");
    private static final Set<String> NEVER_CLOSED = Words.setOf("br wbr hr p li dt dd tr td th");

    private MarkdownReader() {}

    /** MDX has scripts and components beside its text. */
    static void read(String source, boolean isMdx, String address, OutlineBuilder out) {
        String text = FrontMatter.read(source.replaceAll("\\p{Zs}", " "), out);
        if (isMdx) {
            text = SCRIPT.matcher(text).replaceAll("${fenced}");
        }
        Node document = PARSER.parse(withoutTemplateTags(text));
        keepPlaceholders(document, text);
        read(document, address, out);
    }

    /** Markdown that a converter wrote has no front matter, template tags or placeholders, whatever its code looks like. */
    static void readConverted(String markdown, String address, OutlineBuilder out) {
        read(PARSER.parse(markdown), address, out);
    }

    private static void read(Node document, String address, OutlineBuilder out) {
        HtmlBlocks.read(
                Jsoup.parseBodyFragment(RENDERER.render(document), address).body(), out);
    }

    /** A tag that is never closed and has no attribute is text, as in "send it to &lt;your manager&gt;". */
    private static void keepPlaceholders(Node document, String text) {
        Set<String> tags = new HashSet<>(NEVER_CLOSED);
        CLOSING_TAG.matcher(text).results().forEach(tag -> tags.add(tag.group(1).toLowerCase(Locale.ROOT)));
        UnaryOperator<String> escaped = html -> BARE_TAG.matcher(html)
                .replaceAll(tag -> Matcher.quoteReplacement(
                        tags.contains(tag.group(1).toLowerCase(Locale.ROOT))
                                ? tag.group()
                                : "&lt;" + tag.group().substring(1)));
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(HtmlInline html) {
                html.setLiteral(escaped.apply(html.getLiteral()));
            }

            @Override
            public void visit(HtmlBlock html) {
                html.setLiteral(escaped.apply(html.getLiteral()));
            }
        });
    }

    /** Site generators' tags are not content, though a tag whose one argument is a bare name stands for that name. */
    private static String withoutTemplateTags(String text) {
        return TEMPLATE_TAG
                .matcher(TEMPLATE_COMMENT.matcher(text).replaceAll(""))
                .replaceAll(tag -> {
                    Matcher name = NAME_ARGUMENT.matcher(tag.group());
                    return name.matches() ? name.group(1) : "${fenced}";
                });
    }
}
