package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.check.Check;
import dev.plumbline.index.VisibilityHistory;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.text.Language;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Takes out of a recorded answer what came from documents that its reader may not read now. */
@Component
public class Redaction {
    private static final String NOTICE = "This answer came from a document that you may not read.";
    private static final String HIDDEN_REASON = "the reason may come from a document that you may not read";

    private final Vocabularies vocabularies;
    private final VisibilityHistory history;
    private final Coverage coverage;

    Redaction(VisibilityHistory history, Coverage coverage, Vocabularies vocabularies) {
        this.vocabularies = vocabularies;
        this.history = history;
        this.coverage = coverage;
    }

    /** A cited document takes the text with it. One that was only looked at takes the trace, the draft and the reason for a failure. */
    public Transcript within(Scope scope, Transcript transcript) {
        if (scope.isEverything()) {
            return transcript;
        }
        Answer answer = transcript.answer();
        Instant asked = transcript.time().minusMillis(answer.usage().millis());
        Set<String> hidden = history.hidden(documentsOf(transcript), asked, scope);
        // A greeting names subjects, but not their documents.
        Language language = answer.language();
        String text = Status.isIntroduction(answer.answer()) ? coverage.introduction(scope, language) : answer.answer();
        Answer.Verified verified = answer.verified();
        boolean isClosed = verified != null
                && !history.hidden(Set.of(Answer.Verified.pathOf(verified.id())), asked, scope.withTags(List.of()))
                        .isEmpty();
        boolean isWhole =
                hidden.isEmpty() && !isClosed && !vocabularies.of(scope).lacksAWordOf(borrowedWords(answer));
        if (isWhole && text.equals(answer.answer())) {
            return transcript;
        }
        boolean keepsText = answer.citations().stream().noneMatch(each -> hidden.contains(each.source()))
                && !isClosed
                && (answer.check() != null
                        || verified != null
                        || answer.status() != Status.ANSWERED); // an unchecked text may come from any passage
        List<Answer.Citation> citations = keepsText ? answer.citations() : List.of();
        Check check = keepsText ? answer.check() : null;
        Answer shown = new Answer(
                answer.id(),
                answer.question(),
                answer.status(),
                keepsText ? text : Notices.in(language, NOTICE),
                answer.fromWeb(),
                citations,
                answer.nearest().stream()
                        .filter(each -> !hidden.contains(each.source()))
                        .toList(),
                check == null || hidden.isEmpty() ? check : check.withFailuresExplainedBy(HIDDEN_REASON),
                List.of(),
                List.of(),
                keepsText ? answer.confidence() : null,
                keepsText ? answer.computed() : null,
                isWhole ? answer.trace() : List.of(),
                answer.usage(),
                answer.problem(),
                !isWhole,
                answer.withdrawn(),
                keepsText ? answer.verified() : null);
        return new Transcript(
                shown,
                transcript.time(),
                transcript.mode(),
                List.of(),
                citations.stream().map(Answer.Citation::passage).toList(),
                null,
                null,
                transcript.models(),
                null,
                List.of(),
                null,
                null,
                transcript.prompts(),
                transcript.observed());
    }

    /** The words that a spelling correction or a conversation's subject took from the documents, which need not have been hits. */
    private static String borrowedWords(Answer answer) {
        Set<String> own = Set.copyOf(Words.of(requireNonNullElse(answer.question(), "")));
        return answer.trace().stream()
                .filter(step -> step.step().equals("conversation")
                        || step.detail().path("by").asText().equals("spelling"))
                .flatMap(step -> Words.of(step.detail().path("query").asText()).stream())
                .filter(word -> !own.contains(word))
                .collect(joining(" "));
    }

    private static Set<String> documentsOf(Transcript transcript) {
        Answer answer = transcript.answer();
        return Stream.of(
                        transcript.evidence().stream().map(Passage::source),
                        answer.citations().stream().map(Answer.Citation::source),
                        answer.nearest().stream().map(Answer.Citation::source),
                        answer.trace().stream().flatMap(step -> step.detail().findValuesAsText("source").stream()))
                .flatMap(Function.identity())
                .collect(toSet());
    }
}
