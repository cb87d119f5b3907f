package dev.plumbline.findings;

import dev.plumbline.base.Hashes;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A sentence, item or row of a document.
 *
 * @param quote as it is written
 * @param plain without markup; a row names its columns
 */
public record Statement(String source, String title, String quote, String plain) {
    private static final int FEWEST_WORDS = 4;

    static List<Statement> in(Passage passage) {
        return Layout.of(passage.text()).stream()
                .filter(Statement::asserts)
                .map(unit -> new Statement(
                        passage.source(), passage.title(), unit.span().in(passage.text()), unit.plain()))
                .toList();
    }

    static boolean asserts(Unit unit) {
        return !unit.isTitle()
                && unit.kind() != Unit.Kind.CODE
                && !unit.plain().matches("(?s).*[?？؟]")
                && (Words.count(unit.plain()) >= FEWEST_WORDS
                        || !Figure.in(unit.plain()).isEmpty());
    }

    String key() {
        return Hashes.ofParts(source, title, quote);
    }

    /** True when the two have the same words but for one figure, which code can be sure is a conflict. */
    boolean differsInOneFigureFrom(Statement other) {
        List<Figure> mine = Figure.in(plain);
        List<Figure> theirs = Figure.in(other.plain);
        List<String> words = wordsBeside(mine);
        return mine.size() == theirs.size()
                && words.size() >= FEWEST_WORDS
                && words.equals(other.wordsBeside(theirs))
                && IntStream.range(0, mine.size())
                        .allMatch(i -> mine.get(i).symbol().equals(theirs.get(i).symbol()))
                && IntStream.range(0, mine.size())
                                .filter(i -> !mine.get(i).agreesWith(theirs.get(i)))
                                .count()
                        == 1;
    }

    private List<String> wordsBeside(List<Figure> figures) {
        return Words.spans(plain).stream()
                .filter(word -> figures.stream()
                        .noneMatch(figure -> word.start() < figure.span().end()
                                && figure.span().start() < word.end()))
                .map(word -> Words.stem(word.in(plain).toLowerCase(Locale.ROOT)))
                .toList();
    }
}
