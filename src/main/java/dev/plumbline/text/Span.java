package dev.plumbline.text;

/** A range of a string in UTF-16 units, end exclusive. */
public record Span(int start, int end) {

    public String in(String text) {
        return text.substring(start, end);
    }

    /** This range without the white space at its ends. */
    public Span trimmed(String text) {
        int from = start;
        int to = end;
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return new Span(from, to);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
