package dev.plumbline.llm;

import dev.langchain4j.model.chat.request.json.JsonSchema;
import org.jspecify.annotations.Nullable;

/** The body of the chat route: one call, and how its tries have gone. */
public record ChatCall(
        Role role,
        Prompts.Prompt prompt,
        @Nullable JsonSchema schema,
        Budget budget,
        int failures,
        boolean onFallback,
        @Nullable Reply reply) {
    public boolean isPending() {
        return reply == null;
    }

    ChatCall answered(Reply answer) {
        return new ChatCall(role, prompt, schema, budget, failures, onFallback, answer);
    }

    ChatCall failedOnceMore() {
        return new ChatCall(role, prompt, schema, budget, failures + 1, onFallback, null);
    }

    ChatCall fallingBack() {
        return new ChatCall(role, prompt, schema, budget, 0, true, null);
    }
}
