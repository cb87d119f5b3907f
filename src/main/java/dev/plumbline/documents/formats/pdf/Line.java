package dev.plumbline.documents.formats.pdf;

import com.google.common.collect.Lists;
import dev.plumbline.text.Markup;
import java.util.List;

/**
 * The cells that stand at one height on a page, from left to right.
 *
 * @param y runs down the page, as it is held to read the line
 * @param depth the same as a share of the page's height
 * @param turn of the text, in degrees
 */
record Line(List<Cell> cells, float y, float depth, float size, boolean bold, boolean fixedWidth, int turn) {
    String text() {
        List<String> texts = cells.stream().map(Cell::text).toList();
        return Markup.oneLine(String.join(
                " ", texts.size() > 1 && Cell.isRightToLeft(String.join("", texts)) ? Lists.reverse(texts) : texts));
    }

    boolean isOnlyAMark() {
        return cells.size() == 1 && last().tail().strip().length() <= 2;
    }

    Cell last() {
        return cells.get(cells.size() - 1);
    }
}
