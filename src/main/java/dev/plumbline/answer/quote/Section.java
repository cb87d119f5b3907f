package dev.plumbline.answer.quote;

import dev.plumbline.index.Hit;
import dev.plumbline.index.IndexTerms;
import java.util.Set;

/**
 * A hit that was read for a question.
 *
 * @param answerability the reader's log-odds that it holds an answer
 * @param chance that it holds the right one
 */
record Section(Hit hit, String question, double answerability, double chance) {

    /** How many of the terms its text, headings or file name have. */
    long count(Set<String> terms) {
        return IndexTerms.of(hit.passage()).stream()
                .distinct()
                .filter(terms::contains)
                .count();
    }
}
