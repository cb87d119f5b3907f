package dev.plumbline.documents.formats;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** The fields between two lines of --- (YAML) or +++ (TOML) at the top of a Markdown file. */
final class FrontMatter {
    private static final Pattern WHOLE = Pattern.compile(
            "(?s)\\A\\s*(---|\\+\\+\\+)[ \\t]*\\n((?:#[^\\n]*\\n|\\n){0,20}[\\w-]+ ?[:=].*?)\\n\\1[ \\t]*(?:\\n|\\z)");
    private static final Pattern NAME = Pattern.compile("(?i)(title|tags|date) ?[:=] *");

    private FrontMatter() {}

    /** Returns the text after it. Each field is parsed alone, so that a mistake in one loses no other. */
    static String read(String text, OutlineBuilder out) {
        Matcher front = WHOLE.matcher(text);
        if (!front.lookingAt()) {
            return text;
        }
        for (String field : front.group(2).split("\\n(?=\\w)", -1)) {
            Matcher name = NAME.matcher(field);
            if (name.lookingAt()) {
                List<String> values = values(name.group(1), field.substring(name.end()), out);
                switch (name.group(1).toLowerCase(Locale.ROOT)) {
                    case "title" -> out.title(String.join(", ", values));
                    case "date" -> values.forEach(out::date);
                    default -> values.forEach(tags -> out.tags(List.of(tags.split(","))));
                }
            }
        }
        return text.substring(front.end());
    }

    private static List<String> values(String name, String yaml, OutlineBuilder out) {
        try {
            var node = new Yaml().compose(new StringReader(yaml));
            return node == null
                    ? List.of()
                    : (node instanceof SequenceNode list ? list.getValue() : List.of(node))
                            .stream()
                                    .map(each -> each instanceof ScalarNode scalar ? scalar.getValue() : yaml.strip())
                                    .distinct()
                                    .toList();
        } catch (YAMLException notYaml) {
            out.remark("the front matter's " + name + " is not valid YAML, and was taken as it is typed");
            return List.of(yaml.strip().replaceAll("^\\[|]$", ""));
        }
    }
}
