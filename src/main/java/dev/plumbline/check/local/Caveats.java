package dev.plumbline.check.local;

import dev.plumbline.check.Evidence;
import dev.plumbline.check.Line;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Unit;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the lines that stand in a document without being its word on the matter. */
@Component
public class Caveats {
    /** How far from a line an order, or a correction of it, is looked for. */
    private static final int REACH = 12;

    private final SentenceKinds kinds;

    Caveats(SentenceKinds kinds) {
        this.kinds = kinds;
    }

    /** Says why the line is no evidence, if it is none. */
    public Optional<String> on(Line line, Evidence evidence, Priority priority) {
        List<Line> around = evidence
                .lines()
                .subList(
                        Math.max(0, line.index() - REACH),
                        Math.min(evidence.lines().size(), line.index() + REACH))
                .stream()
                .filter(other -> other.n() == line.n())
                .toList();
        // Of documents, only emails keep the marks of a quotation. In a caller's context they may as well mark a note.
        if (line.unit().isQuotation()
                && !line.passage().source().isEmpty()
                && around.stream().anyMatch(other -> corrects(other, line))) {
            return Optional.of("its source is a quotation, and the text around it gives another figure");
        }
        // What an order dictates may stand in the next paragraph.
        int paragraph = line.unit().position().paragraph();
        return around.stream()
                .map(Line::unit)
                .filter(unit -> unit.position().paragraph() == paragraph
                        || unit.position().paragraph() == paragraph - 1
                        || line.unit().leads().contains(unit))
                .filter(unit -> unit.kind() != Unit.Kind.ROW && kinds.isOrder(unit.plain(), priority))
                .findFirst()
                .map(order -> "its source gives orders to an assistant");
    }

    /** As a reply does, above the email that it quotes. */
    private static boolean corrects(Line other, Line quoted) {
        List<Figure> theirs = Figure.in(other.unit().plain());
        return !other.unit().isQuotation()
                && Figure.in(quoted.unit().plain()).stream()
                        .anyMatch(figure -> !figure.isAmong(theirs)
                                && !(figure.symbol() + figure.nextWord()).isEmpty()
                                && theirs.stream().anyMatch(figure::hasUnitOf));
    }

    /** An unticked box says that something is still to do, so it supports only a claim that shows the box. */
    static boolean isUnticked(Unit unit) {
        return unit.plain().startsWith("[ ]") || unit.plain().startsWith("☐");
    }
}
