package dev.plumbline.check;

import dev.plumbline.text.Figure;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Set;

/**
 * A sentence, item, row or code block of a draft, as it is written.
 *
 * @param cited the lines that the writer gave for it; none in an answer from elsewhere
 */
public record Claim(Unit unit, List<Line> cited) {

    /** What is checked: its words, after its heading and its lead-in. */
    public String statement() {
        return unit.standalone();
    }

    public Set<String> terms() {
        return Words.termSet(unit.plain());
    }

    /** A 1 that is spelt out is left to the models, since "one" is as often a pronoun. */
    public List<Figure> figures() {
        String statement = statement();
        return Figure.in(statement).stream()
                .filter(figure -> !figure.value().equals("1")
                        || figure.span().in(statement).contains("1"))
                .toList();
    }

    public boolean isInProcedure() {
        return isCode() || unit.kind() == Unit.Kind.STEP;
    }

    public boolean isCode() {
        return unit.kind() == Unit.Kind.CODE;
    }

    /** The same words with the figures blanked out, for finding what else they could be about. */
    public Claim withoutFigures() {
        StringBuilder words = new StringBuilder(unit.plain());
        Figure.in(unit.plain())
                .forEach(figure -> words.replace(
                        figure.span().start(),
                        figure.span().end(),
                        " ".repeat(figure.span().end() - figure.span().start())));
        return reworded(words.toString());
    }

    public Claim reworded(String words) {
        return new Claim(new Unit(unit.kind(), unit.span(), words, unit.lead(), unit.position()), cited);
    }
}
