package dev.plumbline.text;

/**
 * A table that takes more than one chunk of its document.
 *
 * @param text the header and each row on a line, as "| Oslo | 140 |"
 */
public record TableText(Place place, String text) {
    /** It lies in the chunks from {@code from} up to but not including {@code to}. */
    public record Place(int from, int to, int rows) {
        public boolean overlaps(int otherFrom, int otherTo) {
            return from < otherTo && otherFrom < to;
        }

        public boolean isWithin(int otherFrom, int otherTo) {
            return otherFrom <= from && to <= otherTo;
        }
    }
}
