package dev.plumbline.text.english.questions;

import dev.plumbline.text.english.Words;
import java.util.List;
import org.apache.lucene.analysis.CharArraySet;

/** Tells text in another language from English, which is all that the local models read. */
public final class Languages {
    private static final List<CharArraySet> GRAMMARS = List.of(
            org.apache.lucene.analysis.es.SpanishAnalyzer.getDefaultStopSet(),
            org.apache.lucene.analysis.de.GermanAnalyzer.getDefaultStopSet(),
            org.apache.lucene.analysis.fr.FrenchAnalyzer.getDefaultStopSet(),
            org.apache.lucene.analysis.it.ItalianAnalyzer.getDefaultStopSet(),
            org.apache.lucene.analysis.pt.PortugueseAnalyzer.getDefaultStopSet(),
            org.apache.lucene.analysis.nl.DutchAnalyzer.getDefaultStopSet());

    private Languages() {}

    /** True when most letters are not Latin, or the text has more of another language's grammar words than of English ones. */
    public static boolean isForeign(String text) {
        List<String> words = Words.of(text);
        long english = words.stream().filter(Words::isGrammar).count();
        long letters = text.codePoints().filter(Character::isLetter).count();
        long latin = text.codePoints()
                .filter(c -> Character.UnicodeScript.of(c) == Character.UnicodeScript.LATIN)
                .count();
        long accented = words.stream()
                .filter(word -> word.chars().anyMatch(c -> c > 127 && Character.isLetter(c)))
                .count();
        return 2 * latin < letters
                || GRAMMARS.stream()
                        .anyMatch(grammar -> accented
                                        + words.stream()
                                                .filter(word -> word.length() > 1
                                                        && !Words.isGrammar(word)
                                                        && grammar.contains(word))
                                                .count()
                                > Math.max(1, english));
    }
}
