package dev.plumbline.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one paragraph into sentences. */
public final class Sentences {

    private static final Pattern TRAILER =
            Pattern.compile("[*_]{1,3}(?=\\s|$)|(?:\\s*+(?:" + Markup.CITATION + ")){1,20}\\.?");

    /** No sentence ends inside a link, an address or inline code. */
    private static final Pattern UNBROKEN =
            Pattern.compile(Markup.LINK + "|" + Markup.INLINE_CODE + "|://\\S*[^\\s.!?]");

    /** An initial, or a capitalised word as short as "Dr." or "Oct.". Two sentences taken for one are still checked; half of one cannot be. */
    private static final Pattern ABBREVIATION = Pattern.compile("(?<![\\p{L}\\d°'’-])\\p{Lu}\\p{Ll}{0,2}\\.\\s*$");

    private static final BreakIterator RULES = BreakIterator.getSentenceInstance(ULocale.ROOT);

    private Sentences() {}

    public static List<String> of(String text) {
        return split(text, new Span(0, text.length())).stream()
                .map(span -> span.in(text))
                .toList();
    }

    /** Line ends count as spaces. Citation marks after a full stop stay with the sentence before them. */
    public static List<Span> split(String text, Span paragraph) {
        String flat = paragraph.in(text).replace('\n', ' ').replace('\r', ' ');
        BreakIterator breaks = (BreakIterator) RULES.clone();
        // Hidden from the rules, which would take "[" and "*" for the end of a sentence or the start of the next.
        String masked = UNBROKEN.matcher(flat)
                .replaceAll(part -> Matcher.quoteReplacement(part.group().replaceAll("[.!?。！？]", "-")));
        breaks.setText(Markup.CITATION
                .matcher(masked)
                .replaceAll(mark -> " ".repeat(mark.group().length()))
                .replace('*', ' '));
        List<Span> sentences = new ArrayList<>();
        int start = 0;
        for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            int stop = end;
            while (stop > start && stop < flat.length() && flat.charAt(stop - 1) == '*') {
                stop--;
            }
            Matcher trailer = TRAILER.matcher(flat).region(stop, flat.length());
            stop = trailer.lookingAt() ? trailer.end() : stop;
            if (stop > start && (stop == flat.length() || !endsInAbbreviation(flat, start, stop))) {
                Span span = new Span(paragraph.start() + start, paragraph.start() + stop).trimmed(text);
                if (span.end() > span.start()) {
                    sentences.add(span);
                }
                start = stop;
            }
        }
        return sentences;
    }

    /** What follows an abbreviation is a name or a figure. A stop word, as in "the World Cup. The prize", begins a sentence, but a bare "No." stays with its reason. */
    private static boolean endsInAbbreviation(String text, int start, int end) {
        return ABBREVIATION
                        .matcher(text)
                        .region(Math.max(start, end - 8), end)
                        .useTransparentBounds(true)
                        .find()
                && (Words.count(text.substring(start, end)) == 1
                        || Words.of(text.substring(end, Math.min(text.length(), end + 20))).stream()
                                .limit(1)
                                .noneMatch(next -> next.length() > 1 && Words.isStopWord(next)));
    }
}
