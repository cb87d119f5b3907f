package dev.plumbline.index;

import dev.plumbline.text.Code;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** The terms that every store's word search holds and looks for: stems, and each code as one more term. */
public final class IndexTerms {
    private IndexTerms() {}

    /** The file's name is among them. */
    public static List<String> of(Passage passage) {
        List<String> terms = of(passage.titled());
        return Stream.concat(
                        terms.stream(), Words.terms(passage.name()).stream().filter(term -> !terms.contains(term)))
                .toList();
    }

    public static List<String> of(String text) {
        return Stream.concat(Words.terms(text).stream(), Code.in(text).stream().map(Code::key))
                .toList();
    }
}
