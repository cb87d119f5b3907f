package dev.plumbline.text;

import org.jspecify.annotations.Nullable;

/** Writes chosen units as Markdown of their own. Nothing from between the units is copied but list markers and line breaks. */
public final class Excerpt {
    private final StringBuilder text = new StringBuilder();
    private Unit.@Nullable Position last;

    /**
     * Adds a unit, and returns where its words now stand.
     *
     * @param words the unit as it is to be written
     * @param marks the citation marks to follow it; may be empty
     */
    public Span add(Unit unit, String words, String marks) {
        Unit.Position position = unit.position();
        if (last != null && last.paragraph() == position.paragraph()) {
            text.append(' ');
        } else {
            text.append(text.isEmpty() ? "" : last != null && last.block() == position.block() ? "\n" : "\n\n")
                    .append(position.marker());
        }
        last = position;
        String nextLine = "\n" + position.marker().replaceAll("[^>\\s]", " ");
        // A row's marks go into its last cell.
        boolean isBarred = unit.kind() == Unit.Kind.ROW && !marks.isEmpty() && words.endsWith("|");
        Span span = new Span(
                text.length(),
                text.append(isBarred ? words.substring(0, words.length() - 1).stripTrailing() : words)
                        .length());
        switch (unit.kind()) {
            case HEADER ->
                text.append(nextLine)
                        .append("|---"
                                .repeat(Layout.cells(words.replaceFirst("^\\[\\w+] (?=\\|)", ""))
                                        .size()))
                        .append('|');
            case CODE -> text.append(missingFence(words, nextLine)).append(marks.isEmpty() ? "" : nextLine + marks);
            default -> text.append(marks.isEmpty() ? "" : " " + marks).append(isBarred ? " |" : "");
        }
        return span;
    }

    /** Adds a paragraph that is no unit of any text, such as a notice. */
    public void addParagraph(String words) {
        text.append(text.isEmpty() ? "" : "\n\n").append(words);
        endBlock();
    }

    /** The next unit starts a block of its own, as one from another text must. */
    public void endBlock() {
        last = null;
    }

    private static String missingFence(String block, String nextLine) {
        String fence = block.replaceFirst("(?s)^.*?(`{3,}|~{3,}).*", "$1");
        return block.matches("(?s).*\\R[ \\t>]*" + fence + "[`~]*") ? "" : nextLine + fence;
    }

    public String text() {
        return text.toString();
    }
}
