package dev.plumbline.endpoints.http.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.Ownership;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.endpoints.http.Problems;
import io.github.bucket4j.ConsumptionProbe;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.web.filter.OncePerRequestFilter;

/** Finds out who is calling, and holds each caller to the rate. What a caller may do is decided in {@link SecurityConfiguration}. */
final class CallerFilter extends OncePerRequestFilter {
    private final Cache<String, io.github.bucket4j.Bucket> buckets = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterAccess(Duration.ofMinutes(2))
            .build();
    private final Callers callers;
    private final int rate;
    private final Ownership ownership;

    CallerFilter(Callers callers, int rate, Ownership ownership) {
        this.ownership = ownership;
        this.callers = callers;
        this.rate = rate;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Principal> known = identify(request);
        known.ifPresent(principal -> {
            request.setAttribute(Principals.ATTRIBUTE, principal);
            org.springframework.security.core.context.SecurityContext context =
                    SecurityContextHolder.createEmptyContext();
            context.setAuthentication(new PreAuthenticatedAuthenticationToken(
                    principal.caller(),
                    "",
                    Stream.concat(
                                    Arrays.stream(Access.values())
                                            .filter(principal::may)
                                            .map(Access::name),
                                    Stream.of("OWNER").filter(role -> ownership.ownsAny(principal)))
                            .map(role -> new SimpleGrantedAuthority("ROLE_" + role))
                            .toList()));
            SecurityContextHolder.setContext(context);
        });

        ConsumptionProbe probe = request.getServletPath().matches("/actuator/health/\\w+ness|/(?:app|webjars)/.*")
                ? null
                : bucket(Principals.nameOf(request)).tryConsumeAndReturnRemaining(1);
        if (probe == null || probe.isConsumed()) {
            chain.doFilter(request, response);
        } else {
            Problems.send(
                    new Problem(
                                    Problem.Kind.TOO_FAST,
                                    "The limit is " + rate + " requests a minute (plumbline.http.rate). Slow down.")
                            .retryAfter(Duration.ofNanos(probe.getNanosToWaitForRefill())),
                    request,
                    response);
        }
    }

    /** A token that is refused counts as none, and the reason is kept for the reply. */
    private Optional<Principal> identify(HttpServletRequest request) {
        try {
            return callers.identify(request);
        } catch (RuntimeException failure) {
            request.setAttribute(Refusals.CAUSE, Problem.of(failure));
            return Optional.empty();
        }
    }

    private io.github.bucket4j.Bucket bucket(String who) {
        return buckets.get(
                who,
                name -> io.github.bucket4j.Bucket.builder()
                        .addLimit(limit -> limit.capacity(rate).refillGreedy(rate, Duration.ofMinutes(1)))
                        .build());
    }
}
