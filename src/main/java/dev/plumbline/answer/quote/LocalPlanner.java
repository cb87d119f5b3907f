package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.english.questions.Questions;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites a query without an LLM: it corrects the spelling, or else searches once in the words of the nearest heading. */
public final class LocalPlanner implements QueryPlanner {
    private final Vocabularies vocabularies;

    public LocalPlanner(Vocabularies vocabularies) {
        this.vocabularies = vocabularies;
    }

    @Override
    public NextQuery next(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        boolean hasReadDeeper = search.rewrites() > 0 && !search.pass().quotes().isEmpty();
        return respelt(inquiry)
                .orElseGet(() -> new NextQuery(
                        hasReadDeeper ? search.query() : withHeading(search),
                        search.resolvedQuestion(),
                        "the corpus's words"));
    }

    /** The question with its spelling corrected towards the documents, unless that has been searched for. */
    public Optional<NextQuery> respelt(Inquiry inquiry) {
        return Optional.of(vocabularies
                        .of(inquiry.scope())
                        .correct(inquiry.search().resolvedQuestion()))
                .filter(spelt -> !inquiry.search().hasTried(spelt))
                .map(spelt -> new NextQuery(spelt, spelt, "spelling"));
    }

    /** The question's key words, and the heading of the nearest passage in meaning: the corpus's name for the subject. */
    private static String withHeading(Search search) {
        Stream<String> heading = search.hits().stream().max(Comparator.comparingDouble(Hit::similarity)).stream()
                .flatMap(hit -> Questions.keyWords(hit.passage().heading()).stream());
        return Stream.concat(Questions.keyWords(search.resolvedQuestion()).stream(), heading)
                .distinct()
                .collect(joining(" "));
    }
}
