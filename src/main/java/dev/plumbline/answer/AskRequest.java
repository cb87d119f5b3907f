package dev.plumbline.answer;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Question;
import dev.plumbline.text.Tags;
import dev.plumbline.text.Turn;
import dev.plumbline.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A question as it came in, by any endpoint.
 *
 * @param history the earlier turns, from a caller who keeps them itself
 */
public record AskRequest(
        String question,
        String id,
        @Nullable String conversationId,
        @Nullable Mode mode,
        @Nullable Integer maxRewrites,
        List<String> tags,
        List<Turn> history,
        Sender sender,
        Listener listener) {

    private static final Sender NOBODY = new Sender(Principal.nameless("anonymous", List.of()), null);
    private static final Pattern ID = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._~-]{1,128}");

    /** A question with every option left to the settings. */
    public static AskRequest of(String question, String id) {
        return new AskRequest(
                requireQuestion("question", question),
                id,
                null,
                null,
                null,
                List.of(),
                List.of(),
                NOBODY,
                Listener.NOBODY);
    }

    public Scope scope() {
        return sender.principal().scope(tags);
    }

    /** The question as this sender's. Its tags must lie within the sender's scope. */
    public AskRequest from(Sender who) {
        return new AskRequest(
                question,
                id,
                conversationId,
                mode,
                maxRewrites,
                who.principal().scope(tags).tags(),
                history,
                who,
                listener);
    }

    public AskRequest asking(String text) {
        return new AskRequest(text, id, conversationId, mode, maxRewrites, tags, history, sender, listener);
    }

    public AskRequest within(List<String> only) {
        return new AskRequest(question, id, conversationId, mode, maxRewrites, only, history, sender, listener);
    }

    public AskRequest rewriting(int most) {
        return new AskRequest(question, id, conversationId, mode, most, tags, history, sender, listener);
    }

    public AskRequest after(List<Turn> turns) {
        return new AskRequest(question, id, conversationId, mode, maxRewrites, tags, turns, sender, listener);
    }

    public AskRequest followedBy(Listener whom) {
        return new AskRequest(question, id, conversationId, mode, maxRewrites, tags, history, sender, whom);
    }

    /**
     * Reads JSON, or the question as plain text.
     *
     * @param declaredJson true when the sender said that the body is JSON
     * @param fallbackId the id to use when the body has none
     */
    public static AskRequest parse(String body, boolean declaredJson, String fallbackId) {
        boolean json =
                !Words.isBlank(body) && (declaredJson || body.matches("(?s)\\s*(?:\\{(?![{%])|\\[\\s*[\\[{\"\\]]).*"));
        if (!json) {
            return of(body.strip(), fallbackId);
        }
        Fields fields = Fields.parse(body).only("question", "id", "conversationId", "mode", "maxRewrites", "tags");
        return new AskRequest(
                requireQuestion("question", fields.requiredText("question")),
                requireNonNullElse(id(fields, "id"), fallbackId),
                id(fields, "conversationId"),
                mode(fields.text("mode")),
                fields.integer("maxRewrites", 0, Integer.MAX_VALUE),
                Tags.filter(fields),
                List.of(),
                NOBODY,
                Listener.NOBODY);
    }

    public static String requireQuestion(String name, String text) {
        if (Words.isBlank(text)) {
            throw Problem.invalid("The " + name + " is empty. Send {\"" + name + "\": \"...\"} with some text in it.");
        }
        int length = text.codePointCount(0, text.length());
        if (length > Question.LONGEST) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The " + name + " is too long: " + length + " characters, and the limit is " + Question.LONGEST
                            + ". Shorten it.");
        }
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw Problem.invalid(
                    "The " + name + " holds a null character or half of a surrogate pair. Send it as UTF-8 text.");
        }
        return text;
    }

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    private static @Nullable String id(Fields fields, String name) {
        String id = fields.text(name);
        if (id != null && !isId(id)) {
            throw Problem.invalid(
                    "\"" + name + "\" must be 1 to 128 URL-safe characters: letters, digits, and - . _ ~");
        }
        return id;
    }

    private static @Nullable Mode mode(@Nullable String name) {
        return name == null
                ? null
                : Arrays.stream(Mode.values())
                        .filter(mode -> mode.label().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> Problem.invalid("\"mode\" must be \"gate\" or \"observe\"."));
    }

    /** Equal for two requests that ask the same thing. It is stored, so its inputs must never change. */
    public String hash() {
        return Hashes.ofParts(
                question,
                Objects.toString(conversationId, ""),
                mode == null ? "" : mode.label(),
                Objects.toString(maxRewrites, ""),
                Json.write(tags));
    }
}
