package dev.plumbline.http;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.base.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/** Refuses work that would only queue, and lets the work in hand finish before the server stops. */
@Component
@Order(0) // after the keys are checked, and before a body is read
class LoadFilter extends OncePerRequestFilter {
    private static final Set<String> WORK =
            Set.of("/api/v1/ask", "/api/v1/check", "/api/v1/search", "/v1/chat/completions");

    /** So few requests are never an overload, however slow they are. */
    private static final int FEW = 8;

    private final Map<Object, Instant> inHand = new LinkedHashMap<>();
    private final int most;
    private final Duration deadline;
    private boolean stopping;

    LoadFilter(HttpSettings http, AnswerSettings answers) {
        this.most = http.threads();
        this.deadline = answers.deadline();
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getMethod().equals("POST") || !WORK.contains(request.getServletPath());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Object ticket = new Object();
        Optional<String> refusal = admit(ticket);
        if (refusal.isPresent()) {
            Problems.send(
                    new Problem(Problem.Kind.UNAVAILABLE, refusal.get()).retryAfter(Duration.ofSeconds(2)),
                    request,
                    response);
            return;
        }
        try {
            chain.doFilter(request, response);
        } finally {
            if (request.isAsyncStarted()) {
                requireNonNull(WebAsyncUtils.getAsyncManager(request).getAsyncWebRequest())
                        .addCompletionHandler(() -> release(ticket));
            } else {
                release(ticket);
            }
        }
    }

    private synchronized Optional<String> admit(Object ticket) {
        if (stopping) {
            return Optional.of("The server is stopping. Try again.");
        }
        Instant late = Instant.now().minus(deadline.dividedBy(4));
        if (inHand.size() >= most
                || inHand.values().stream().takeWhile(late::isAfter).count() >= FEW) {
            return Optional.of("The server is busy with " + inHand.size() + " requests. Try again shortly.");
        }
        inHand.put(ticket, Instant.now());
        return Optional.empty();
    }

    private synchronized void release(Object ticket) {
        inHand.remove(ticket);
        notifyAll();
    }

    /** Before Camel stops the routes. */
    @EventListener(ContextClosedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    synchronized void drain() throws InterruptedException {
        stopping = true;
        Instant end = Instant.now().plus(deadline);
        while (!inHand.isEmpty() && Instant.now().isBefore(end)) {
            wait(100);
        }
    }
}
