package dev.plumbline.answer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.check.Check;
import dev.plumbline.text.Passage;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer, with what the judge needs to know about how it came about.
 *
 * @param evidence the cited passages in the order of their numbers, then the others that a writer saw
 * @param draft the first draft, whose claims in {@code draftCheck} are numbered by {@code evidence}
 * @param resolvedQuestion a follow-up with its subject put in, if the writer searched for that
 * @param earlierQuestions those that the caller sent with it; a conversation's are in their own records
 * @param relevance how well the answer resolves the question, if an LLM or the quoter has said
 * @param reusedFrom the id of the answer that this one repeats
 */
public record Transcript(
        Answer answer,
        Instant time,
        Mode mode,
        List<String> queries,
        List<Passage> evidence,
        @Nullable String draft,
        @Nullable Check draftCheck,

        Map<String, String> models,
        @Nullable String resolvedQuestion,
        List<String> earlierQuestions,
        @Nullable Double relevance,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String reusedFrom) {

    public Transcript {
        earlierQuestions = requireNonNullElse(earlierQuestions, List.of()); // an older record has none
    }

    public Transcript withdrawn() {
        return new Transcript(
                answer.asWithdrawn(),
                time,
                mode,
                queries,
                evidence,
                draft,
                draftCheck,
                models,
                resolvedQuestion,
                earlierQuestions,
                relevance,
                reusedFrom);
    }

    /** The same answer, for another who asked the same question. */
    public Transcript reusedFor(Inquiry inquiry) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return new Transcript(
                answer.reusedFor(inquiry, now),
                now,
                mode,
                queries,
                evidence,
                draft,
                draftCheck,
                models,
                resolvedQuestion,
                earlierQuestions,
                relevance,
                answer.id());
    }
}
