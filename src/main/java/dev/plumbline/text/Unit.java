package dev.plumbline.text;

import org.jspecify.annotations.Nullable;

/**
 * The smallest piece of a text that can be quoted or checked: a sentence, a sentence of a list item, a row, or a code block.
 *
 * @param span where it stands, without its list marker; a code block includes its fences
 * @param plain its words without markup; a row names the column of each cell
 * @param lead the lead-in of an item's list or of a code block, or the header of a row's table
 * @param block the same number for the units of one paragraph, list or table
 * @param step the number of the step that it is in, or under; else 0
 */
public record Unit(
        Kind kind, Span span, String plain, @Nullable Unit lead, int block, int step) {

    /** A STEP is an item of a numbered list, and a HEADER is a table's first row. */
    public enum Kind {
        HEADING,
        SENTENCE,
        ITEM,
        STEP,
        HEADER,
        ROW,
        CODE
    }

    public boolean isListed() {
        return kind == Kind.ITEM || kind == Kind.STEP;
    }

    public boolean isLeadIn() {
        return kind != Kind.CODE && plain.endsWith(":");
    }

    /** The unit as it reads alone: an item or a code block after its lead-in. */
    public String standalone() {
        return (isListed() || kind == Kind.CODE) && lead != null ? lead.standalone() + " " + plain : plain;
    }
}
