package dev.plumbline.observe;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An answer that another bot gave.
 *
 * @param useDocuments true if it is to be checked against the documents, beside any contexts
 * @param hash equal for the same answer, when that is sent again
 */
public record Observation(
        String id,
        String bot,
        @Nullable String version,
        @Nullable String traceId,
        @Nullable Instant time,
        String question,
        String answer,
        List<String> contexts,
        boolean useDocuments,
        String hash) {
    private static final int LONGEST_NAME = 100;
    private static final int LONGEST_QUESTION = 50_000;
    private static final int MOST_CONTEXT = 1_000_000;

    public Observation {
        requireName("bot", bot);
        if (bot.equalsIgnoreCase(Transcript.OWN_BOT)) {
            throw Problem.invalid("\"bot\" is the name of this service's own answers. Choose another.");
        }
        if (version != null) {
            requireName("version", version);
        }
        if (traceId != null) {
            requireName("traceId", traceId);
        }
        if (!AskRequest.isId(id)) {
            throw Problem.invalid("\"id\" must be 1 to 128 URL-safe characters: letters, digits, and - . _ ~");
        }
        if (time != null
                && (time.isBefore(Instant.EPOCH) || time.isAfter(Instant.now().plus(Duration.ofDays(1))))) {
            throw Problem.invalid("\"time\" is " + time + ", which is not between 1970 and tomorrow.");
        }
        if (Words.isBlank(question) || question.length() > LONGEST_QUESTION || question.contains("\0")) {
            throw Problem.invalid("\"question\" must be text of 1 to " + LONGEST_QUESTION + " characters.");
        }
        if (Words.isBlank(answer) || answer.contains("\0")) {
            throw Problem.invalid("\"answer\" is empty, or holds a null character. Send the text that the bot gave.");
        }
        if (contexts.stream().mapToLong(String::length).sum() > MOST_CONTEXT) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The contexts have more than the limit of " + MOST_CONTEXT
                            + " characters. Send those that bear on the answer.");
        }
        CheckLimits.requireSize(
                new CheckRequest(answer, contexts.stream().map(Passage::of).toList(), question));
    }

    static Observation parse(Fields body, String fallbackId) {
        body.only("bot", "question", "answer", "contexts", "id", "time", "version", "traceId");
        List<String> contexts = body.texts("contexts").stream()
                .filter(text -> !Words.isBlank(text))
                .toList();
        String bot = body.requiredText("bot").strip();
        String question = body.requiredText("question");
        String answer = body.requiredText("answer");
        return new Observation(
                requireNonNullElse(body.text("id"), fallbackId),
                bot,
                filled(body.text("version")),
                filled(body.text("traceId")),
                body.time("time"),
                question,
                answer,
                contexts,
                contexts.isEmpty(),
                hashOf(bot, question, answer, contexts));
    }

    /** Its hash changes too, since a masked number could be guessed from that. */
    Observation masked(UnaryOperator<String> mask) {
        List<String> sources = contexts.stream().map(mask).toList();
        String asked = mask.apply(question);
        String said = mask.apply(answer);
        return sources.equals(contexts) && asked.equals(question) && said.equals(answer)
                ? this
                : new Observation(
                        id,
                        bot,
                        version,
                        traceId,
                        time,
                        asked,
                        said,
                        sources,
                        useDocuments,
                        hashOf(bot, asked, said, sources));
    }

    private static String hashOf(String bot, String question, String answer, List<String> contexts) {
        return Hashes.ofParts("observation", bot, question, answer, Json.write(contexts));
    }

    static @Nullable String filled(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    private static void requireName(String field, String name) {
        if (Words.isBlank(name) || name.length() > LONGEST_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw Problem.invalid("\"" + field + "\" must be one line of 1 to " + LONGEST_NAME + " characters.");
        }
    }

    /** The documents are those that its sender may read. A clock that runs ahead is taken to mean now. */
    Transcript transcript(Scope scope) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return new Transcript(
                new Answer(
                        id,
                        question,
                        Status.ANSWERED,
                        answer,
                        false,
                        List.of(),
                        List.of(),
                        null,
                        List.of(),
                        List.of(),
                        null,
                        null,
                        List.of(),
                        new Answer.Usage(0, 0, 0, 0, null, 0),
                        null,
                        false,
                        false,
                        null),
                time == null || time.isAfter(now) ? now : time.truncatedTo(ChronoUnit.MILLIS),
                Mode.OBSERVE,
                List.of(question),
                contexts.stream().map(Passage::of).toList(),
                answer,
                null,
                Map.of(),
                null,
                List.of(),
                null,
                null,
                Map.of(),
                new Transcript.Observed(bot, version, traceId, now, useDocuments ? scope : null));
    }
}
