package dev.plumbline.answer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.index.Originals;
import dev.plumbline.text.Computed;
import dev.plumbline.text.Language;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a question.
 *
 * @param nearest for a decline, the passages that came closest
 * @param check describes the delivered text; null for a decline and in observe mode
 * @param removed the claims that the gate cut, with offsets into the draft that held them
 * @param unanswered the parts of the question that the answer leaves open
 * @param confidence the chance that a quote resolves the question; null for any other answer
 * @param computed the query on a table that the answer rests on
 * @param redacted true when parts were left out of a recorded answer, because they came from documents that its reader may not read
 * @param withdrawn true when the judge failed it after it was delivered
 * @param verified for an answer that an owner wrote, which no judge reads
 */
public record Answer(
        String id,
        @Nullable String question,
        Status status,
        String answer,
        boolean fromWeb,
        List<Citation> citations,
        List<Citation> nearest,
        @Nullable Check check,
        List<CheckedClaim> removed,
        List<String> unanswered,
        @Nullable Double confidence,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Computed computed,
        List<TraceStep> trace,
        Usage usage,
        @JsonInclude(JsonInclude.Include.NON_NULL) Problem.@Nullable Details problem,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean redacted,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withdrawn,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Verified verified) {

    /** Who wrote a verified answer, and the day or the time until which it holds. */
    public record Verified(String id, String by, @Nullable String until) {
        /** The name under which its earlier groups are kept, like those of a document. */
        public static String pathOf(String id) {
            return "/verified/" + id;
        }
    }

    public Answer {
        nearest = requireNonNullElse(nearest, List.of()); // an older record has neither
        unanswered = requireNonNullElse(unanswered, List.of());
    }

    /**
     * A passage under the number that marks it in the text.
     *
     * @param url of its original, where it has one
     * @param outdated true if a newer version of its document was waiting to be indexed
     */
    public record Citation(
            int n,
            String source,
            String title,
            @Nullable Integer page,
            String text,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String url,

            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean outdated) {

        public static List<Citation> numbering(List<Passage> passages, Originals originals) {
            List<Citation> citations = new ArrayList<>();
            passages.forEach(each -> citations.add(new Citation(
                    citations.size() + 1,
                    each.source(),
                    each.title(),
                    each.page(),
                    each.text(),
                    originals.urlOf(each.source()),
                    originals.isOutdated(each.source()))));
            return List.copyOf(citations);
        }

        public Passage passage() {
            return new Passage(source, title, page, text);
        }
    }

    /** A step as it is sent and stored. The detail is kept as JSON, so that a trace from any release opens whole. */
    public record TraceStep(String step, long millis, JsonNode detail) {
        private static final String FALLBACK = "fallback";

        /** The fallback is the LLM that took a call which the role's own could not. */
        public static TraceStep of(String step, long millis, StepDetail detail, @Nullable String fallback) {
            ObjectNode json = Json.MAPPER.<ObjectNode>valueToTree(detail).put(FALLBACK, fallback);
            Stream.concat(Stream.of(json), json.path("passages").valueStream())
                    .forEach(object -> object.properties()
                            .removeIf(field -> field.getValue().isNull()));
            return new TraceStep(step, millis, json);
        }

        public <T extends StepDetail> T detailAs(Class<T> type) {
            return Json.MAPPER.convertValue(detail, type);
        }

        public Optional<String> fallback() {
            return Optional.ofNullable(detail.path(FALLBACK).textValue());
        }
    }

    public record Usage(
            int rewrites,
            int llmCalls,
            long inputTokens,
            long outputTokens,
            @Nullable Double cost,
            long millis) {}

    public static Answer failed(String id, @Nullable String question, Problem problem) {
        return new Answer(
                id,
                question,
                Status.FAILED,
                Notices.in(Language.of(requireNonNullElse(question, "")), Status.FAILED.text),
                false,
                List.of(),
                List.of(),
                null,
                List.of(),
                List.of(),
                null,
                null,
                List.of(),
                new Usage(0, 0, 0, 0, null, 0),
                problem.details(),
                false,
                false,
                null);
    }

    /** The language in which notices are added to it. */
    public Language language() {
        return Language.ofFirst(requireNonNullElse(question, ""), StringUtils.substringBefore(answer, "\n"));
    }

    Answer reusedFor(Inquiry inquiry, Instant now) {
        return copy(inquiry.terms().request().id(), inquiry.trace(), inquiry.usageUntil(now), withdrawn);
    }

    Answer asWithdrawn() {
        return copy(id, trace, usage, true);
    }

    private Answer copy(String id, List<TraceStep> trace, Usage usage, boolean withdrawn) {
        return new Answer(
                id,
                question,
                status,
                answer,
                fromWeb,
                citations,
                nearest,
                check,
                removed,
                unanswered,
                confidence,
                computed,
                trace,
                usage,
                problem,
                redacted,
                withdrawn,
                verified);
    }
}
