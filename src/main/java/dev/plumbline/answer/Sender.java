package dev.plumbline.answer;

import dev.plumbline.access.Principal;
import org.jspecify.annotations.Nullable;

/**
 * Where a question came from.
 *
 * @param traceparent the sender's W3C trace context
 */
public record Sender(Principal principal, @Nullable String traceparent) {
    public String owner() {
        return principal.owner();
    }
}
