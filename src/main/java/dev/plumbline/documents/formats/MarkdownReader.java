package dev.plumbline.documents.formats;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads Markdown by way of HTML, so that HTML inside it is understood too. */
final class MarkdownReader {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(EXTENSIONS).build();
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "(?s)\\A\\s*(---|\\+\\+\\+)[ \\t]*\\n((?:#[^\\n]*\\n|\\n){0,20}[\\w-]+ ?[:=].*?)\\n\\1[ \\t]*(?:\\n|\\z)");
    private static final Pattern TEMPLATE_COMMENT =
            Pattern.compile("(?s)\\{%-?\\s*comment\\s*-?%}.*?\\{%-?\\s*endcomment\\s*-?%}");
    private static final Pattern TEMPLATE_TAG = Pattern.compile("(?s)\\{%.{0,1000}?%}");
    private static final Pattern NAME_ARGUMENT = Pattern.compile("\\{%\\s*\\w+\\s+[\"']([\\w#-]+)[\"']\\s*%}");

    private MarkdownReader() {}

    static Outline read(String source) {
        String text = source.replaceAll("\\r\\n?", "\n").replaceAll("\\p{Zs}", " ");
        Matcher front = FRONT_MATTER.matcher(text);
        boolean hasFront = front.lookingAt();
        Map<?, ?> fields = hasFront ? fields(front.group(2)) : Map.of();
        String html = RENDERER.render(PARSER.parse(withoutTemplateTags(hasFront ? text.substring(front.end()) : text)));
        Object tags = fields.get("tags");
        return new Outline(
                Objects.toString(fields.get("title"), ""),
                tags instanceof List<?> list
                        ? list.stream().map(String::valueOf).toList()
                        : List.of(Objects.toString(tags, "").split(",")),
                HtmlBlocks.of(Jsoup.parseBodyFragment(html).body()),
                null);
    }

    /** Site generators' tags are not content, though a tag whose one argument is a bare name stands for that name. */
    private static String withoutTemplateTags(String text) {
        return TEMPLATE_TAG
                .matcher(TEMPLATE_COMMENT.matcher(text).replaceAll(""))
                .replaceAll(tag -> {
                    Matcher name = NAME_ARGUMENT.matcher(tag.group());
                    return name.matches() ? name.group(1) : "";
                });
    }

    private static Map<?, ?> fields(String yaml) {
        try {
            return new Yaml(new SafeConstructor(new LoaderOptions())).load(yaml) instanceof Map<?, ?> map
                    ? map
                    : Map.of();
        } catch (YAMLException notYaml) {
            return Map.of();
        }
    }
}
