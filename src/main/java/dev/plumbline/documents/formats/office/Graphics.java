package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;

/** Reads the charts and the SmartArt of DOCX, PPTX and XLSX files, which all three keep in parts of their own. */
final class Graphics {
    private static final int MOST_POINTS = 10_000;

    private Graphics() {}

    /** Adds those within the element, which lies in the given part. */
    static void read(Node holder, PackagePart part, @Nullable Integer page, OutlineBuilder out) {
        if (Xml.within(holder, "oleObj").findAny().isPresent()) {
            out.remark(OutlineBuilder.EMBEDDED);
        }
        Xml.within(holder, "chart")
                .flatMap(chart -> Xml.related(part, Xml.attribute(chart, "id")).stream())
                .forEach(chart -> chart(Xml.parse(chart), page, out));
        Xml.within(holder, "relIds")
                .flatMap(ids -> Xml.related(part, Xml.attribute(ids, "dm")).stream())
                .forEach(diagram -> diagram(Xml.parse(diagram), page, out));
    }

    /** The paragraphs of a text box or a title. */
    static Stream<String> paragraphs(Node holder, OutlineBuilder out) {
        return Xml.within(holder, "p").map(paragraph -> {
            Inline text = new Inline(out);
            for (Node run : Xml.children(paragraph)) {
                Optional<Node> style = Xml.path(run, "rPr");
                String font = Xml.path(run, "rPr", "latin")
                        .map(face -> Xml.attribute(face, "typeface"))
                        .orElse("");
                text.add(
                        Xml.within(run, "oMath")
                                .findFirst()
                                .map(math -> " " + Xml.formula(math) + " ")
                                .orElseGet(() -> Symbols.shown(
                                        Xml.path(run, "t").map(Xml::text).orElse(" "), font)),
                        style.filter(each -> Xml.attribute(each, "strike").matches("(?:sng|dbl)Strike"))
                                        .isPresent()
                                ? Look.STRUCK
                                : style.filter(each -> Xml.attribute(each, "baseline")
                                                        .matches("[1-9].*"))
                                                .isPresent()
                                        ? Look.RAISED
                                        : Look.PLAIN,
                        "");
            }
            return text.take();
        });
    }

    /** A chart is read as the table of the values that it was last drawn from: a row for each category, and a column for each series. */
    private static void chart(Node space, @Nullable Integer page, OutlineBuilder out) {
        Xml.path(space, "chart", "title").ifPresent(title -> out.paragraph(title(title, out), page));
        List<String> header = new ArrayList<>(List.of(axisTitle(space, "catAx", out)));
        Map<List<Object>, List<String>> rows = new LinkedHashMap<>();
        List<Node> allSeries = Xml.path(space, "chart", "plotArea").stream()
                .flatMap(plot -> Xml.within(plot, "ser"))
                .toList();
        for (Node series : allSeries) {
            NavigableMap<Integer, String> categories = points(series, "cat", "xVal");
            int column = header.size();
            header.add(Markup.oneLine(
                    Xml.path(series, "tx").map(name -> title(name, out)).orElse("") + " "
                            + axisTitle(space, "valAx", out)));
            points(series, "val", "yVal").forEach((index, value) -> {
                String category = categories.getOrDefault(index, String.valueOf(index + 1));
                rows.computeIfAbsent(
                                List.of(index, category),
                                key -> new ArrayList<>(Stream.concat(
                                                Stream.of(category), Collections.nCopies(allSeries.size(), "").stream())
                                        .toList()))
                        .set(column, value);
            });
        }
        if (rows.isEmpty()) {
            out.remark("a chart whose values are not in the file, or are of a newer kind, was left out");
        } else {
            out.table(Stream.concat(Stream.of(header), rows.values().stream()).toList(), page);
        }
    }

    private static String axisTitle(Node space, String kind, OutlineBuilder out) {
        List<Node> axes = Xml.within(space, kind).toList();
        return axes.size() == 1
                ? Xml.path(axes.get(0), "title").map(title -> title(title, out)).orElse("")
                : "";
    }

    /** Typed, or taken from a cell. */
    private static String title(Node title, OutlineBuilder out) {
        return Stream.concat(paragraphs(title, out), Xml.within(title, "v").map(Xml::text))
                .collect(joining(" "))
                .strip();
    }

    /** Of categories on several levels, the outer ones hold until the next one of their level. */
    private static NavigableMap<Integer, String> points(Node series, String name, String nameInScatterChart) {
        NavigableMap<Integer, String> points = new TreeMap<>();
        Xml.path(series, name).or(() -> Xml.path(series, nameInScatterChart)).ifPresent(data -> {
            List<Node> levels = Xml.within(data, "lvl").toList();
            points.putAll(points(levels.isEmpty() ? data : levels.get(0)));
            levels.stream()
                    .skip(1)
                    .map(Graphics::points)
                    .forEach(outer -> points.replaceAll((index, inner) -> Optional.ofNullable(outer.floorEntry(index))
                            .map(group -> group.getValue() + " " + inner)
                            .orElse(inner)));
        });
        return points;
    }

    private static NavigableMap<Integer, String> points(Node data) {
        NumberFormats formats = new NumberFormats(false);
        Optional<String> format = Xml.within(data, "numCache")
                .findFirst()
                .map(cache -> Xml.path(cache, "formatCode").map(Xml::text).orElse("General"));
        NavigableMap<Integer, String> points = new TreeMap<>();
        Xml.within(data, "pt").limit(MOST_POINTS).forEach(point -> {
            String value = Xml.path(point, "v").map(Xml::text).orElse("");
            points.put(
                    NumberUtils.toInt(Xml.attribute(point, "idx")),
                    format.isPresent() && NumberUtils.isCreatable(value)
                            ? formats.formatRawCellContents(NumberUtils.toDouble(value), -1, format.get())
                            : value);
        });
        return points;
    }

    /** SmartArt is a tree of texts, and is read as a nested list. */
    private static void diagram(Node model, @Nullable Integer page, OutlineBuilder out) {
        Map<String, Node> points = new HashMap<>();
        Xml.within(model, "pt").forEach(point -> points.put(Xml.attribute(point, "modelId"), point));
        Map<String, List<String>> children = Xml.within(model, "cxn")
                .filter(link -> Xml.attribute(link, "type").matches("|parOf"))
                .sorted(Comparator.comparingInt(link -> NumberUtils.toInt(Xml.attribute(link, "srcOrd"))))
                .collect(groupingBy(
                        link -> Xml.attribute(link, "srcId"),
                        Collectors.mapping(link -> Xml.attribute(link, "destId"), toList())));
        Xml.within(model, "pt")
                .filter(point -> Xml.attribute(point, "type").equals("doc"))
                .forEach(root -> branch(Xml.attribute(root, "modelId"), 0, points, children, page, out));
    }

    private static void branch(
            String id,
            int depth,
            Map<String, Node> points,
            Map<String, List<String>> children,
            @Nullable Integer page,
            OutlineBuilder out) {
        Node point = points.remove(id);
        if (point != null) {
            String text = paragraphs(point, out).collect(joining(" "));
            if (!text.isBlank()) {
                out.item(depth, "", text, page);
            }
            children.getOrDefault(id, List.of())
                    .forEach(child -> branch(child, text.isBlank() ? depth : depth + 1, points, children, page, out));
        }
    }
}
