package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.lang.UCharacter;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Markup;
import java.text.Bidi;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run of text between gaps in a line of a PDF. Justified prose has gaps too, so only a {@code clear} one is a sign of a table. */
final class Cell {
    /** Ligatures, Arabic letters in their joined shapes, and radicals that stand for Chinese characters. */
    private static final Pattern SHAPES = Pattern.compile("[\\uFB00-\\uFDFF\\uFE70-\\uFEFC\\u2F00-\\u2FDF]+");

    private record Piece(String text, Look look, String link) {}

    final float left;
    final boolean clear;
    float right;
    private final List<Piece> pieces = new ArrayList<>();
    private String text = "";

    Cell(float left, boolean clear) {
        this.left = left;
        this.clear = clear;
    }

    static Cell of(String text, float left, float right) {
        Cell cell = new Cell(left, true);
        cell.right = right;
        cell.text = Markup.oneLine(text);
        return cell;
    }

    /** Call it from left to right. */
    void add(String letters, Look look, String link) {
        pieces.add(new Piece(
                letters.charAt(0) < 0x2F00
                        ? letters
                        : SHAPES.matcher(letters)
                                .replaceAll(shape -> Normalizer.normalize(shape.group(), Normalizer.Form.NFKC)),
                look,
                link));
    }

    /** The last few glyphs so far. */
    String tail() {
        return pieces.subList(Math.max(0, pieces.size() - 6), pieces.size()).stream()
                .map(Piece::text)
                .collect(joining());
    }

    /** Makes the text of what was added, without the dots that lead to a page number. */
    void finish(OutlineBuilder out) {
        Inline runs = new Inline(out);
        inReadingOrder().forEach(piece -> runs.add(piece.text(), piece.look(), piece.link()));
        text = Markup.oneLine(runs.take().replaceAll("(?: ?\\.){4,}|\\s\\.{2,}\\s*$", " "));
        pieces.clear();
    }

    String text() {
        return text;
    }

    /** Hebrew and Arabic are read from the right, but the figures and the Latin words within them from the left. */
    private List<Piece> inReadingOrder() {
        char[] firsts = pieces.stream()
                .map(piece -> piece.text().substring(0, 1))
                .collect(joining())
                .toCharArray();
        if (!Bidi.requiresBidi(firsts, 0, firsts.length)) {
            return pieces;
        }
        Bidi bidi = new Bidi(
                new String(firsts),
                isRightToLeft(new String(firsts)) ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
        byte[] levels = new byte[firsts.length];
        IntStream.range(0, levels.length).forEach(i -> levels[i] = (byte) bidi.getLevelAt(i));
        Piece[] ordered = pieces.toArray(Piece[]::new);
        Bidi.reorderVisually(levels, 0, ordered, 0, ordered.length);
        // Some programs name a bracket by its shape, which is mirrored, and others by its meaning.
        boolean isMirrored = Stream.of(ordered)
                .map(Piece::text)
                .filter(letters -> letters.matches("[()\\[\\]]"))
                .limit(1)
                .anyMatch(bracket -> bracket.matches("[)\\]]"));
        return Stream.of(ordered)
                .map(piece -> isMirrored && piece.text().length() == 1
                        ? new Piece(
                                Character.toString(
                                        UCharacter.getMirror(piece.text().charAt(0))),
                                piece.look(),
                                piece.link())
                        : piece)
                .toList();
    }

    /** True when most of its letters are. */
    static boolean isRightToLeft(String text) {
        return text.codePoints()
                        .map(c -> switch (Character.getDirectionality(c)) {
                            case Character.DIRECTIONALITY_RIGHT_TO_LEFT,
                                    Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC -> 1;
                            case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> -1;
                            default -> 0;
                        })
                        .sum()
                > 0;
    }
}
