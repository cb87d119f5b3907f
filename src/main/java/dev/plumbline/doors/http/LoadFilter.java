package dev.plumbline.doors.http;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.InferenceScheduler;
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
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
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

    /** Without an LLM a question is all computation. Many at once would all finish late, so they take turns. */
    private final Semaphore turns;

    LoadFilter(HttpSettings http, AnswerSettings answers, Llm llm, InferenceScheduler scheduler) {
        this.turns = new Semaphore(llm.has(Role.WRITER) ? http.threads() : 2 * scheduler.threads(), true);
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
        boolean asks = !request.getServletPath().matches(".*/(?:check|search)");
        Optional<String> refusal = admit(ticket).or(() -> asks ? awaitTurn(ticket) : Optional.empty());
        if (refusal.isPresent()) {
            Problems.send(
                    new Problem(Problem.Kind.UNAVAILABLE, refusal.get()).retryAfter(Duration.ofSeconds(2)),
                    request,
                    response);
            return;
        }
        Runnable done = () -> {
            if (release(ticket) && asks) {
                turns.release();
            }
        };
        try {
            chain.doFilter(request, response);
        } finally {
            if (request.isAsyncStarted()) {
                requireNonNull(WebAsyncUtils.getAsyncManager(request).getAsyncWebRequest())
                        .addCompletionHandler(done);
            } else {
                done.run();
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

    private Optional<String> awaitTurn(Object ticket) {
        try {
            if (turns.tryAcquire(deadline.toMillis() / 2, TimeUnit.MILLISECONDS)) {
                return Optional.empty();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        release(ticket);
        return Optional.of("The server is busy, and this question's turn did not come. Try again shortly.");
    }

    private synchronized boolean release(Object ticket) {
        notifyAll();
        return inHand.remove(ticket) != null;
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
