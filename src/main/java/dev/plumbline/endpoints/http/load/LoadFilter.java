package dev.plumbline.endpoints.http.load;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Presence;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.endpoints.http.Problems;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each question, check and search a place in the {@link Concurrency}, and stops its work when its client has gone. */
@Component
@Order(0) // after the keys are checked, and before a body is read
class LoadFilter extends OncePerRequestFilter {
    private static final Map<String, Concurrency.Work> WORK = Map.of(
            "/api/v1/ask",
            Concurrency.Work.QUESTION,
            "/v1/chat/completions",
            Concurrency.Work.QUESTION,
            "/api/v1/check",
            Concurrency.Work.CHECK,
            "/api/v1/search",
            Concurrency.Work.SEARCH,
            "/api/v1/observations",
            Concurrency.Work.OBSERVATION,
            "/v1/traces",
            Concurrency.Work.OBSERVATION);

    private final Concurrency concurrency;

    LoadFilter(Concurrency concurrency) {
        this.concurrency = concurrency;
    }

    /** An MCP call takes its place later, once its tool is known. */
    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getMethod().equals("POST")
                || !(WORK.containsKey(request.getServletPath())
                        || request.getServletPath().equals("/mcp"));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Concurrency.Ticket> ticket;
        try {
            ticket = Optional.ofNullable(WORK.get(request.getServletPath()))
                    .map(work -> concurrency.enter(Principals.nameOf(request), work));
        } catch (Problem refusal) {
            Problems.send(refusal, request, response);
            return;
        }
        ticket.ifPresent(place -> BodyFilter.beforeLargeBody(request, place::hold));
        Presence presence = Presence.of(request);
        Runnable done = () -> {
            presence.end();
            ticket.ifPresent(Concurrency.Ticket::close);
        };
        Cancellation.Watch watch = Cancellation.whenGone(presence::isGone);
        try (watch) {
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
}
