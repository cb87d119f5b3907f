package dev.plumbline.documents.formats;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.CommentEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Reads JSON, YAML and XML. Each value stands, as it is typed, after the path of its keys: "db.pool.size: 10". The values
 * of one object of a list stay together, as the cells of a table's row do.
 */
final class DataReader {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final int PATH_KEYS = 6;
    private static final int LONGEST_KEY = 60;

    /** An open object or list, and the key under which it stands. */
    private static final class Level {
        final String key;
        final boolean isList;

        @Nullable
        String nextKey;

        Level(String key, boolean isList) {
            this.key = key;
            this.isList = isList;
        }
    }

    private final OutlineBuilder out;
    private final List<Level> open = new ArrayList<>();
    private final List<String> record = new ArrayList<>();

    private DataReader(OutlineBuilder out) {
        this.out = out;
    }

    static void json(String text, OutlineBuilder out) throws IOException {
        DataReader reader = new DataReader(out);
        try (JsonParser json = JSON.createParser(text)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isStructStart()) {
                    reader.start(token == JsonToken.START_ARRAY);
                } else if (token.isStructEnd()) {
                    reader.end();
                } else {
                    reader.scalar(token == JsonToken.VALUE_NULL ? "" : json.getText());
                }
            }
        }
    }

    /** Comments are kept, since they explain a setting. An alias is named and not expanded. */
    static void yaml(String text, OutlineBuilder out) {
        DataReader reader = new DataReader(out);
        LoaderOptions options = new LoaderOptions();
        options.setProcessComments(true);
        options.setCodePointLimit(Integer.MAX_VALUE);
        for (Event event : new Yaml(options).parse(new StringReader(text))) {
            if (event instanceof CollectionStartEvent) {
                reader.start(!(event instanceof MappingStartEvent));
            } else if (event instanceof CollectionEndEvent) {
                reader.end();
            } else if (event instanceof ScalarEvent scalar) {
                reader.scalar(scalar.getValue());
            } else if (event instanceof AliasEvent alias) {
                reader.scalar("as " + alias.getAnchor());
            } else if (event instanceof CommentEvent comment) {
                reader.write(comment.getValue());
            }
        }
    }

    static void xml(String text, OutlineBuilder out) {
        DataReader reader = new DataReader(out);
        reader.start(false);
        Jsoup.parse(text, Parser.xmlParser()).children().forEach(root -> reader.element(root, false));
        reader.end();
    }

    /** An element that repeats is an object of a list. One with text between its children is prose. */
    private void element(Element element, boolean repeats) {
        boolean isText = element.children().isEmpty() || !element.ownText().isBlank();
        scalar(element.tagName());
        if (repeats) {
            start(true);
        }
        start(false);
        element.attributes().asList().stream()
                .filter(attribute -> !attribute.getKey().matches("xmlns.*|xsi:.*"))
                .forEach(attribute -> {
                    scalar(attribute.getKey());
                    scalar(attribute.getValue());
                });
        if (isText) {
            scalar("");
            scalar(element.wholeText());
        } else {
            Map<String, Long> counts =
                    element.children().stream().collect(groupingBy(Element::tagName, Collectors.counting()));
            element.children().forEach(child -> element(child, counts.getOrDefault(child.tagName(), 0L) > 1));
        }
        end();
        if (repeats) {
            end();
        }
    }

    private void start(boolean isList) {
        open.add(new Level(takeKey(), isList));
    }

    private void end() {
        Level closed = open.remove(open.size() - 1);
        if (!record.isEmpty()
                && !closed.isList
                && (open.isEmpty() || open.get(open.size() - 1).isList)
                && !isInRecord()) {
            out.item(0, "", String.join("; ", record), null);
            record.clear();
        }
    }

    private void scalar(String text) {
        Level last = open.isEmpty() ? null : open.get(open.size() - 1);
        if (last != null && !last.isList && last.nextKey == null) {
            last.nextKey = text.substring(0, Math.min(LONGEST_KEY, text.length()));
            return;
        }
        String path = Stream.concat(
                        open.stream().skip(Math.max(0, open.size() - PATH_KEYS)).map(level -> level.key),
                        Stream.of(takeKey()))
                .filter(key -> !key.isEmpty())
                .collect(joining("."));
        if (!text.isBlank()) {
            write(path.isEmpty() ? text : path + ": " + text);
        }
    }

    private void write(String text) {
        if (Words.isBlank(text)) {
            return;
        }
        if (isInRecord()) {
            record.add(text);
        } else {
            out.item(0, "", text, null);
        }
    }

    private boolean isInRecord() {
        return IntStream.range(1, open.size()).anyMatch(i -> open.get(i - 1).isList && !open.get(i).isList);
    }

    private String takeKey() {
        Level last = open.isEmpty() ? null : open.get(open.size() - 1);
        if (last == null || last.nextKey == null) {
            return "";
        }
        String key = last.nextKey;
        last.nextKey = null;
        return key;
    }
}
