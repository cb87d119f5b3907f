package dev.plumbline.llm;

import dev.plumbline.base.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The event of a try's end. It has either a reply or a failure. */
public record LlmCalled(
        Role role,
        String provider,
        String model,
        Instant started,
        Prompts.Prompt prompt,
        Budget.Spent spent,
        @Nullable String reply,
        @Nullable Problem failure) {}
