package dev.plumbline.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The smallest piece of a text that can be quoted or checked: a sentence, a sentence of a list item, a row, or a code block.
 *
 * @param span where it stands, without its list marker; a code block includes its fences
 * @param plain its words without markup; a row names the column of each cell
 * @param lead what it stands under: the header of its table, the item or lead-in above its list, or else its heading
 */
public record Unit(
        Kind kind, Span span, String plain, @Nullable Unit lead, Position position) {

    /** A STEP is in a numbered list, and a HEADER is a table's first row. */
    public enum Kind {
        HEADING,
        SENTENCE,
        ITEM,
        STEP,
        HEADER,
        ROW,
        CODE
    }

    /**
     * Where a unit stands in its text.
     *
     * @param block the same number for the units of one paragraph, list or table
     * @param paragraph the same number for the sentences of one paragraph or list item
     * @param marker what its paragraph starts with: indentation, and any mark of an item, a heading or a quotation
     */
    public record Position(int block, int paragraph, String marker) {}

    public boolean isListed() {
        return kind == Kind.ITEM || kind == Kind.STEP;
    }

    /** True for a sentence that introduces what follows it, such as "To return an item:". */
    public boolean isLeadIn() {
        return kind != Kind.CODE && kind != Kind.ROW && (plain.endsWith(":") || plain.endsWith("："));
    }

    /** True for a unit that says nothing without those under it. */
    public boolean isTitle() {
        return kind == Kind.HEADING || kind == Kind.HEADER || isLeadIn();
    }

    public boolean isQuotation() {
        return position.marker().contains(">");
    }

    /** The titles that others of these units stand under. Each is read as a part of those, and not alone. */
    public static Set<Unit> titlesInUse(List<Unit> units) {
        return units.stream()
                .flatMap(unit -> Stream.ofNullable(unit.lead))
                .filter(Unit::isTitle)
                .collect(toSet());
    }

    /** All that it stands under, the outermost first. */
    public List<Unit> leads() {
        List<Unit> leads = new ArrayList<>();
        for (Unit above = lead; above != null; above = above.lead) {
            leads.add(0, above);
        }
        return leads;
    }

    /** The unit as it reads alone: after its heading and its lead-in. A row has its header's words already. */
    public String standalone() {
        return leads().stream()
                .filter(above -> above.kind != Kind.HEADER)
                .map(above -> above.plain + (above.kind == Kind.HEADING && !above.isLeadIn() ? ": " : " "))
                .collect(joining("", "", plain));
    }
}
