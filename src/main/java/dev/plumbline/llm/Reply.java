package dev.plumbline.llm;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an LLM said, without its reasoning.
 *
 * @param cutOff true when the token cap ended it
 */
public record Reply(String text, boolean cutOff) {
    private static final String TAG = "(?:think|thinking|thought|reasoning|analysis|scratchpad)";
    private static final Pattern UP_TO_LAST_CLOSE =
            Pattern.compile("(?is)^.*(?:</" + TAG + ">|\\[/THINK]|<\\|channel\\|>final<\\|message\\|>)");
    private static final Pattern BLOCK = Pattern.compile("(?is)<" + TAG + ">.*?(?:</" + TAG + ">|\\z)");
    private static final Pattern UNCLOSED =
            Pattern.compile("(?is)(?:<" + TAG + ">|\\[THINK]|<\\|channel\\|>analysis).*");

    /** Some servers leave the reasoning in the text: tagged, with only its closing tag, or never closed. */
    static Reply of(@Nullable String raw, boolean cutOff) {
        String text =
                BLOCK.matcher(requireNonNullElse(raw, "").replace("\0", "")).replaceAll("");
        text = UNCLOSED.matcher(UP_TO_LAST_CLOSE.matcher(text).replaceFirst("")).replaceFirst("");
        return new Reply(
                text.replaceAll("<\\|(?:end|return|im_end|eot_id)\\|>", "").strip(), cutOff);
    }

    /** The JSON object in the reply, even inside a code fence or after a preamble; a missing node without one. */
    public JsonNode json() {
        return jsonIn(text);
    }

    public static JsonNode jsonIn(String text) {
        for (int at = text.indexOf('{'), tries = 0; at >= 0 && tries < 3; at = text.indexOf('{', at + 1), tries++) {
            try {
                return Json.MAPPER
                        .reader()
                        .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                        .readTree(text.substring(at));
            } catch (JsonProcessingException notHere) {
                // A brace in the preamble; try the next.
            }
        }
        return Json.MAPPER.missingNode();
    }
}
