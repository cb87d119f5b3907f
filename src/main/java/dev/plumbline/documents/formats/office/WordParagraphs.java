package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells headings, items and code among the paragraphs of a Word file, old or new, by their styles. */
final class WordParagraphs {
    private static final Pattern HEADING = Pattern.compile("heading ?([1-9])");
    private static final Pattern FIXED_WIDTH =
            Pattern.compile("(?i).*(?:courier|consolas|mono|menlo|monaco|lucida console).*");
    private static final int HAND_MADE_HEADING = 7;

    /**
     * @param typed the text with its spaces and line breaks, for code
     * @param depth in a list, from 0; -1 outside one
     * @param number the one that Word shows, or a bullet
     */
    record Paragraph(
            String text, String typed, String style, int depth, String number, boolean isBold, boolean isFixedWidth) {}

    private final OutlineBuilder out;
    private final List<Paragraph> code = new ArrayList<>();

    WordParagraphs(OutlineBuilder out) {
        this.out = out;
    }

    static boolean isFixedWidth(@Nullable String font) {
        return font != null && FIXED_WIDTH.matcher(font).matches();
    }

    void add(Paragraph paragraph) {
        String text = paragraph.text();
        String style = paragraph.style().toLowerCase(Locale.ROOT);
        String number = paragraph.number().strip().matches(".*[\\p{L}\\d].*")
                        && !paragraph.number().strip().equals("o")
                ? paragraph.number().strip()
                : "";
        Matcher heading = HEADING.matcher(style);
        boolean isProse =
                Words.count(text) > 8 && text.matches("\\p{Lu}.*[.!?:]"); // a whole document may be typed in Courier
        if (style.matches(".*(?:\\bcode|preformatted).*")
                || (paragraph.isFixedWidth() && paragraph.depth() < 0 && !heading.matches() && !isProse)) {
            code.add(paragraph);
            return;
        }
        end();
        if (Words.isBlank(text) || style.matches("toc ?\\d")) {
            return;
        }
        if (style.equals("title") && out.title().isEmpty()) {
            out.title(text);
        } else if (heading.matches()) {
            out.heading(Integer.parseInt(heading.group(1)), number + " " + text, null);
        } else if (paragraph.depth() >= 0 || style.matches("list (bullet|number).*")) {
            out.item(paragraph.depth(), number, text, null);
        } else if (paragraph.isBold() && Words.count(text) <= 10 && !text.matches(".*[.:!]")) {
            out.heading(HAND_MADE_HEADING, text, null);
        } else {
            out.paragraph(text, null);
        }
    }

    /** Ends the block of code that is open. */
    void end() {
        out.code(code.stream().map(Paragraph::typed).collect(joining("\n")), null);
        code.clear();
    }
}
