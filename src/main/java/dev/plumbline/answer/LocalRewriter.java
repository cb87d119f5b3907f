package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Questions;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Rewrites a query without an LLM. */
@Component
class LocalRewriter {
    private static final Pattern FILLER = Pattern.compile(
            "(?i)\\b(?:(?:some |any )?(?:stuff|things?|something|anything|info|information|details?) (?:about|on|regarding)"
                    + "|(?:can you |could you )?tell me(?: about)?|i (?:want|need|would like) to know(?: about)?|i was wondering"
                    + "|hi|hey|hello|please|pls|plz|thanks|thx|um+|uh+|idk|stuff)\\b[,!]?");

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

    String spelt(Search search, Scope scope) {
        return vocabularies.of(scope).correct(search.reading());
    }

    /** Without filler or shorthand, and as a sentence: the local models were trained on whole questions. */
    String tidied(String question) {
        String tidy = Markup.oneLine(FILLER.matcher(question).replaceAll(" "));
        for (Map.Entry<String, String> each : SHORTHAND.entrySet()) {
            tidy = tidy.replaceAll("(?i)\\b" + each.getKey() + "\\b", each.getValue());
        }
        if (Words.terms(tidy).isEmpty()) {
            return question;
        }
        return Questions.isSentence(tidy) ? tidy : "What is the policy on " + tidy.replaceFirst("[?.!\\s]+$", "") + "?";
    }

    /** The question's key words, and the heading of the nearest passage in meaning: the corpus's name for the subject. */
    String expanded(Search search) {
        Stream<String> heading = search.hits().stream().max(Comparator.comparingDouble(Hit::similarity)).stream()
                .flatMap(hit -> Words.of(hit.passage().title().replaceFirst(".* > ", "")).stream());
        return Stream.concat(Words.of(search.reading()).stream(), heading)
                .filter(word -> !Words.isGrammar(word))
                .distinct()
                .collect(joining(" "));
    }
}
