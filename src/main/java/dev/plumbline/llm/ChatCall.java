package dev.plumbline.llm;

import static java.util.stream.Collectors.toSet;

import dev.langchain4j.model.chat.request.json.JsonSchema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of the chat route: one call, and how its tries have gone.
 *
 * @param reasoningTokens added to the cap on the reply, since hidden reasoning counts against it
 * @param without the parameters that its request leaves out
 */
public record ChatCall(
        Role role,
        Prompts.Prompt prompt,
        @Nullable JsonSchema schema,
        @Nullable Follower follower,
        Budget budget,
        int failures,
        boolean onFallback,
        int reasoningTokens,
        Set<Connection.Refusal> without,
        @Nullable Reply reply) {
    /** Reads a reply while it is being written. */
    @FunctionalInterface
    public interface Follower {
        /** Returns true once a part of the text has gone to the user. The call is then not tried again. */
        boolean read(String soFar);
    }

    private static final List<Integer> REASONING_STEPS = List.of(2048, 8192);

    static ChatCall of(
            Role role, Prompts.Prompt prompt, @Nullable JsonSchema schema, @Nullable Follower follower, Budget budget) {
        return new ChatCall(role, prompt, schema, follower, budget, 0, false, 0, Set.of(), null);
    }

    public boolean isPending() {
        return reply == null;
    }

    ChatCall answered(Reply answer) {
        return new ChatCall(
                role, prompt, schema, follower, budget, failures, onFallback, reasoningTokens, without, answer);
    }

    ChatCall failedOnceMore() {
        return new ChatCall(
                role, prompt, schema, follower, budget, failures + 1, onFallback, reasoningTokens, without, null);
    }

    ChatCall fallingBack() {
        return new ChatCall(role, prompt, schema, follower, budget, 0, true, 0, Set.of(), null);
    }

    ChatCall leavingOut(Set<Connection.Refusal> more) {
        return new ChatCall(
                role,
                prompt,
                schema,
                follower,
                budget,
                failures,
                onFallback,
                reasoningTokens,
                Stream.concat(without.stream(), more.stream()).collect(toSet()),
                null);
    }

    ChatCall reasoningAtLeast(int tokens) {
        return new ChatCall(
                role,
                prompt,
                schema,
                follower,
                budget,
                failures,
                onFallback,
                Math.max(tokens, reasoningTokens),
                without,
                null);
    }

    /** Empty once the largest allowance has been tried. */
    Optional<ChatCall> reasoningLonger() {
        return REASONING_STEPS.stream()
                .filter(tokens -> tokens > reasoningTokens)
                .findFirst()
                .map(this::reasoningAtLeast);
    }
}
