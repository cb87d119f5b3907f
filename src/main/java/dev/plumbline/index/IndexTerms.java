package dev.plumbline.index;

import dev.plumbline.text.Code;
import dev.plumbline.text.Language;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The terms that every store's word search holds and looks for: stems, and each code as one more term. */
public final class IndexTerms {
    /** These join words into one, so each run of a few letters is a term too: "Urlaub" finds "Jahresurlaubsanspruch". */
    private static final Set<Language> COMPOUNDING =
            EnumSet.of(Language.GERMAN, Language.DUTCH, Language.SWEDISH, Language.DANISH, Language.FINNISH);

    private static final int PIECE = 4;

    private IndexTerms() {}

    /** The file's name is among them. A German passage has the English stems too, for a query too short to show its language. */
    public static List<String> of(Passage passage) {
        List<String> terms = of(passage.titled(), Language.of(passage.text()));
        Set<String> own = Set.copyOf(terms);
        return Stream.concat(
                        terms.stream(),
                        Words.terms(passage.name() + " " + passage.titled()).stream()
                                .filter(term -> !own.contains(term)))
                .toList();
    }

    public static List<String> of(String text, Language language) {
        List<String> stems = language.sharesItsLettersWithEnglish()
                ? Words.of(text).stream()
                        .filter(word -> !language.isStopWord(word))
                        .map(word -> Character.isDigit(word.charAt(0))
                                ? Words.stem(word)
                                : Words.withoutAccents(language.stem(word)))
                        .toList()
                : Words.terms(text);
        return Stream.of(
                        stems.stream(),
                        Code.in(text).stream().map(Code::key),
                        COMPOUNDING.contains(language)
                                ? stems.stream().flatMap(IndexTerms::pieces)
                                : Stream.<String>empty())
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> pieces(String stem) {
        return IntStream.rangeClosed(0, stem.length() - PIECE)
                .mapToObj(from -> "_" + stem.substring(from, from + PIECE));
    }
}
