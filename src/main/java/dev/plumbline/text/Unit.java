package dev.plumbline.text;

import org.jspecify.annotations.Nullable;

/**
 * The smallest piece of a text that can be quoted or checked: a sentence, a sentence of a list item, or a row.
 *
 * @param span where it stands, without its list marker
 * @param plain its words without markup; a row names the column of each cell
 * @param lead the lead-in of an item's list, or the header of a row's table
 * @param block the same number for the units of one paragraph, list or table
 */
public record Unit(
        Kind kind, Span span, String plain, @Nullable Unit lead, int block) {

    /** A STEP is an item of a numbered list, and a HEADER is a table's first row. */
    public enum Kind {
        HEADING,
        SENTENCE,
        ITEM,
        STEP,
        HEADER,
        ROW
    }

    public boolean isListed() {
        return kind == Kind.ITEM || kind == Kind.STEP;
    }

    public boolean isLeadIn() {
        return plain.endsWith(":");
    }

    /** The unit as it reads alone: an item after its lead-in. */
    public String standalone() {
        return isListed() && lead != null ? lead.standalone() + " " + plain : plain;
    }
}
