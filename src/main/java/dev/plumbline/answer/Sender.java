package dev.plumbline.answer;

import org.jspecify.annotations.Nullable;

/**
 * Where a question came from.
 *
 * @param owner the name of its API key; empty without one
 * @param traceparent the sender's W3C trace context
 */
public record Sender(String owner, @Nullable String traceparent) {}
