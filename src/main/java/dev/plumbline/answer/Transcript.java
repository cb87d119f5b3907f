package dev.plumbline.answer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.access.Scope;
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
 * @param prompts the hash of each prompt that was in use
 * @param observed null for an answer of our own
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
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String reusedFrom,
        Map<String, String> prompts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Observed observed) {

    public static final String OWN_BOT = "plumbline";

    /**
     * Where another bot's answer came from.
     *
     * @param documents those that it is to be checked against; null if its contexts are all that it rests on
     */
    public record Observed(
            String bot,
            @Nullable String version,
            @Nullable String traceId,
            Instant received,
            @Nullable Scope documents) {}

    public Transcript {
        earlierQuestions = requireNonNullElse(earlierQuestions, List.of()); // an older record has neither
        prompts = requireNonNullElse(prompts, Map.of());
    }

    public String bot() {
        return observed == null ? OWN_BOT : observed.bot();
    }

    public Transcript withEvidence(List<Passage> found) {
        return copy(answer, time, found, reusedFrom);
    }

    public Transcript withdrawn() {
        return copy(answer.asWithdrawn(), time, evidence, reusedFrom);
    }

    /** The same answer, for another who asked the same question. */
    public Transcript reusedFor(Inquiry inquiry) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return copy(answer.reusedFor(inquiry, now), now, evidence, answer.id());
    }

    private Transcript copy(Answer answer, Instant time, List<Passage> evidence, @Nullable String reusedFrom) {
        return new Transcript(
                answer,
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
                reusedFrom,
                prompts,
                observed);
    }
}
