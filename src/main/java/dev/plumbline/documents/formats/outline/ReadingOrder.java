package dev.plumbline.documents.formats.outline;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts boxes of text in the order in which they are read: down the page, and a column to its end before the next. */
public final class ReadingOrder {
    /** Boxes that are placed by hand overlap a little. This share of each side is not counted. */
    private static final double SLACK = 0.12;

    /** The area's y runs down. The length is that of its text. */
    public record Box<T>(T content, Rectangle2D area, int length) {}

    private ReadingOrder() {}

    public static <T> List<T> of(List<Box<T>> boxes) {
        return ordered(boxes).map(Box::content).toList();
    }

    private static <T> Stream<Box<T>> ordered(List<Box<T>> boxes) {
        List<List<Box<T>>> bands = cut(boxes, true);
        if (bands.size() > 1) {
            List<List<Box<T>>> joined = new ArrayList<>();
            for (int from = 0, to; from < bands.size(); from = to) {
                to = endOfCards(bands, from);
                List<Box<T>> part =
                        bands.subList(from, to).stream().flatMap(List::stream).toList();
                joined.addAll(to - from > 1 ? cut(part, false) : List.of(part));
            }
            return joined.stream().flatMap(ReadingOrder::ordered);
        }
        List<List<Box<T>>> columns = cut(boxes, false);
        return columns.size() > 1
                ? columns.stream().flatMap(ReadingOrder::ordered)
                : boxes.stream()
                        .sorted(Comparator.comparingDouble(box -> box.area().getY()));
    }

    /** Bands that make the same columns are cards side by side, each read downwards, unless each band is a label with its values. */
    private static <T> int endOfCards(List<List<Box<T>>> bands, int from) {
        int columns = cut(bands.get(from), false).size();
        List<Box<T>> cards = new ArrayList<>(bands.get(from));
        int to = from + 1;
        for (; columns > 1 && to < bands.size() && cut(bands.get(to), false).size() == columns; to++) {
            cards.addAll(bands.get(to));
            if (cut(cards, false).size() != columns) {
                break;
            }
        }
        if (to == from + 1) {
            return to;
        }
        List<List<Integer>> lengths = bands.subList(from, to).stream()
                .map(band -> cut(band, false).stream()
                        .map(cell -> cell.stream().mapToInt(Box::length).sum())
                        .toList())
                .toList();
        // What differs down a column, as a heading and its text do, and is alike across a band, belongs to cards.
        double across =
                lengths.stream().mapToDouble(ReadingOrder::spread).average().orElseThrow();
        double down = IntStream.range(0, columns)
                .mapToDouble(column ->
                        spread(lengths.stream().map(band -> band.get(column)).toList()))
                .average()
                .orElseThrow();
        return down > across ? to : from + 1;
    }

    private static double spread(List<Integer> lengths) {
        return (1.0 + Collections.max(lengths)) / (1.0 + Collections.min(lengths));
    }

    /** The groups of boxes between the gaps that run right across them, or right down them. */
    private static <T> List<List<Box<T>>> cut(List<Box<T>> boxes, boolean across) {
        ToDoubleFunction<Box<T>> size =
                box -> across ? box.area().getHeight() : box.area().getWidth();
        ToDoubleFunction<Box<T>> start =
                box -> (across ? box.area().getY() : box.area().getX()) + SLACK * size.applyAsDouble(box);
        List<List<Box<T>>> groups = new ArrayList<>();
        double end = Double.NEGATIVE_INFINITY;
        for (Box<T> box :
                boxes.stream().sorted(Comparator.comparingDouble(start)).toList()) {
            if (groups.isEmpty() || start.applyAsDouble(box) > end) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(box);
            end = Math.max(end, start.applyAsDouble(box) + (1 - 2 * SLACK) * size.applyAsDouble(box));
        }
        return groups;
    }
}
