package dev.plumbline.text.english;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one paragraph into sentences. */
public final class Sentences {

    private static final Pattern TRAILER =
            Pattern.compile("[*_]{1,3}(?=\\s|$)|(?:\\s*+(?:" + Markup.CITATION + ")){1,20}\\.?");
    private static final Pattern ABBREVIATION = Pattern.compile(
            "(?:(?<![\\p{L}\\d°.'’-])(?:[A-HJ-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|Rev|vs?|e\\.g|i\\.e|approx|cf)\\.)$");
    private static final Pattern BEFORE_NUMBER = Pattern.compile(
            "(?i)\\b(?:no|nos|fig|sec|art|vol|pp?|ext|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\.$");
    private static final Pattern INITIALISM =
            Pattern.compile("(?:\\b\\p{L}\\.){2,4}$|\\b(?:Inc|Ltd|Co|Corp|Jr|Sr)\\.$");
    private static final Pattern OPENER =
            Pattern.compile("(?:The|This|That|These|It|They|He|She|We|You|I|A|An|In|If|On|But|However)\\b");
    private static final BreakIterator RULES = BreakIterator.getSentenceInstance(ULocale.ENGLISH);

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
        breaks.setText(Markup.CITATION
                .matcher(flat)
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
            if (stop > start && (stop == flat.length() || endsSentence(flat, stop))) {
                Span span = new Span(paragraph.start() + start, paragraph.start() + stop).trimmed(text);
                if (span.end() > span.start()) {
                    sentences.add(span);
                }
                start = stop;
            }
        }
        return sentences;
    }

    private static boolean endsSentence(String text, int at) {
        String before = text.substring(Math.max(0, at - 16), at).stripTrailing();
        String after = text.substring(at, Math.min(text.length(), at + 10));
        if (OPENER.matcher(after).lookingAt() && !before.endsWith("e.g.") && !before.endsWith("i.e.")) {
            return true;
        }
        return !ABBREVIATION.matcher(before).find()
                && !(INITIALISM.matcher(before).find() && !before.matches("(?i).*[ap]\\.m\\."))
                && !(BEFORE_NUMBER.matcher(before).find() && Character.isDigit(after.charAt(0)));
    }
}
