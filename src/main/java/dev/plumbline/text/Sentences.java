package dev.plumbline.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits one paragraph into sentences. */
public final class Sentences {

    private static final Pattern TRAILER =
            Pattern.compile("[*_]{1,3}(?=\\s|$)|(?:\\s*+(?:" + Markup.CITATION + ")){1,20}\\.?");

    /** No sentence ends inside a link, an address or inline code. */
    private static final Pattern UNBROKEN =
            Pattern.compile(Markup.LINK + "|" + Markup.INLINE_CODE + "|://\\S*[^\\s.!?]");

    /** An initial, or a capitalised word as short as "Dr." or "Oct.". Two sentences taken for one are still checked; half of one cannot be. */
    private static final Pattern ABBREVIATION = Pattern.compile("(?<![\\p{L}\\d°'’-])\\p{Lu}\\p{Ll}{0,2}\\.\\s*$");

    /** As in "z. B." and "т. е.". */
    private static final Pattern LONE_LETTER = Pattern.compile("(?<![\\p{L}\\d'’-])\\p{Ll}\\.\\s*$");

    /** German writes "on the 3rd" as "am 3.". */
    private static final Pattern ORDINAL = Pattern.compile("(?<![\\d.,])\\d{1,2}\\.\\s*$");

    /** ICU knows the abbreviations of several languages. Its English ones, such as "No.", end sentences too often. */
    private static final Map<Language, BreakIterator> RULES = new ConcurrentHashMap<>();

    private Sentences() {}

    public static List<String> of(String text) {
        return split(text, new Span(0, text.length())).stream()
                .map(span -> span.in(text))
                .toList();
    }

    /** Line ends count as spaces. Citation marks after a full stop stay with the sentence before them. */
    public static List<Span> split(String text, Span paragraph) {
        String flat = paragraph.in(text).replace('\n', ' ').replace('\r', ' ');
        Language language = Language.of(flat);
        BreakIterator breaks = (BreakIterator) RULES.computeIfAbsent(
                        language,
                        key -> BreakIterator.getSentenceInstance(
                                key.mayBeEnglish() ? ULocale.ROOT : new ULocale(key.code + "@ss=standard")))
                .clone();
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
            if (stop > start && (stop == flat.length() || !endsInAbbreviation(flat, start, stop, language))) {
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
    private static boolean endsInAbbreviation(String text, int start, int end, Language language) {
        return Stream.of(
                                ABBREVIATION,
                                language.mayBeEnglish() ? null : LONE_LETTER,
                                language == Language.GERMAN ? ORDINAL : null)
                        .filter(Objects::nonNull)
                        .anyMatch(ending -> ending.matcher(text)
                                .region(Math.max(start, end - 8), end)
                                .useTransparentBounds(true)
                                .find())
                && (Words.count(text.substring(start, end)) == 1
                        || Words.of(text.substring(end, Math.min(text.length(), end + 20))).stream()
                                .limit(1)
                                .noneMatch(next ->
                                        next.length() > 1 && (Words.isStopWord(next) || language.isStopWord(next))));
    }
}
