package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.QuestionCues;
import dev.plumbline.text.english.Questions;
import dev.plumbline.text.english.Words;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Rewrites a query without an LLM. */
@Component
public class LocalRewriter {

    private static final Map<String, String> SHORTHAND = Map.of(
            "hrs",
            "hours",
            "wks",
            "weeks",
            "yrs",
            "years",
            "yr",
            "year",
            "mgr",
            "manager",
            "wfh",
            "work from home",
            "pto",
            "paid time off",
            "ooo",
            "out of office",
            "b4",
            "before");

    private final Vocabularies vocabularies;

    LocalRewriter(Vocabularies vocabularies) {
        this.vocabularies = vocabularies;
    }

    public String spelt(Search search, Scope scope) {
        return vocabularies.of(scope).correct(search.resolvedQuestion());
    }

    /** Without filler or shorthand, and as a sentence: the local models were trained on whole questions. */
    public String tidied(String question) {
        String tidy = Markup.oneLine(QuestionCues.FILLER.matcher(question).replaceAll(" "));
        for (Map.Entry<String, String> each : SHORTHAND.entrySet()) {
            tidy = tidy.replaceAll("(?i)\\b" + each.getKey() + "\\b", each.getValue());
        }
        if (Words.terms(tidy).isEmpty()) {
            return question;
        }
        return Questions.isSentence(tidy) ? tidy : "What is the policy on " + tidy.replaceFirst("[?.!\\s]+$", "") + "?";
    }

    /** The question's key words, and the heading of the nearest passage in meaning: the corpus's name for the subject. */
    public String expanded(Search search) {
        Stream<String> heading = search.hits().stream().max(Comparator.comparingDouble(Hit::similarity)).stream()
                .flatMap(hit -> Words.of(hit.passage().title().replaceFirst(".* > ", "")).stream());
        return Stream.concat(Words.of(search.resolvedQuestion()).stream(), heading)
                .filter(word -> !Words.isGrammar(word))
                .distinct()
                .collect(joining(" "));
    }
}
