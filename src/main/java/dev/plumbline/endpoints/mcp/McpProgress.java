package dev.plumbline.endpoints.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.answer.Listener;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.http.EventStream;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Sends progress notifications before a tool's result. The SDK's transport for servers with no sessions sends none, and writes
 * the result as JSON, so after a notification that JSON goes out as the stream's last event.
 */
final class McpProgress extends OncePerRequestFilter {
    private static final String EVENTS = McpProgress.class.getName();

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        EventStream events = new EventStream(response);
        request.setAttribute(EVENTS, events);
        ContentCachingResponseWrapper result = new ContentCachingResponseWrapper(response);
        chain.doFilter(request, result);
        if (events.hasBegun()) {
            events.send("message", new String(result.getContentAsByteArray(), UTF_8));
        } else {
            result.copyBodyToResponse();
        }
    }

    static EventStream streamOf(HttpServletRequest request) {
        return (EventStream) request.getAttribute(EVENTS);
    }

    /** Reports each step by its name, to a client that gave a token for that. */
    static Listener listener(EventStream events, @Nullable Object token) {
        AtomicInteger steps = new AtomicInteger();
        return new Listener(
                event -> {
                    if (token != null) {
                        events.send(
                                "message",
                                Json.write(Json.object(
                                        "jsonrpc",
                                        "2.0",
                                        "method",
                                        "notifications/progress",
                                        "params",
                                        Json.object(
                                                "progressToken",
                                                token,
                                                "progress",
                                                steps.incrementAndGet(),
                                                "message",
                                                event.step().step()))));
                    }
                },
                null);
    }
}
