package dev.plumbline.endpoints.http.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.access.Caller;
import dev.plumbline.access.Principal;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.AuditController;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.privacy.AccessLog;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/** Logs what shows in a request and its reply: a refusal, an export, and the use of a key or a token. */
final class AccessLogFilter extends OncePerRequestFilter {
    private final Cache<List<Object>, Boolean> signedIn = recent(Duration.ofHours(1));
    private final Cache<List<Object>, Boolean> refused = recent(Duration.ofMinutes(1));
    private final FailureLog failures = new FailureLog(AccessLogFilter.class, "The access log cannot be written");
    private final AccessLog log;

    AccessLogFilter(AccessLog log) {
        this.log = log;
    }

    private static Cache<List<Object>, Boolean> recent(Duration time) {
        return Caffeine.newBuilder().maximumSize(100_000).expireAfterWrite(time).build();
    }

    /** A route replies in a later dispatch. */
    @Override
    protected boolean shouldNotFilterAsyncDispatch() {
        return false;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } finally {
            try {
                note(request, response);
            } catch (DataAccessException down) {
                failures.report(Problem.rootMessage(down));
            }
        }
    }

    private void note(HttpServletRequest request, HttpServletResponse response) {
        Caller caller = request.getAttribute(Principals.ATTRIBUTE) instanceof Principal known
                ? known.caller()
                : Principal.ANYONE.caller();
        String address = request.getRemoteAddr();
        String call = request.getMethod() + " " + request.getRequestURI();
        if (!caller.name().isEmpty()
                && (request.getHeader(HttpHeaders.AUTHORIZATION) != null || request.getHeader("X-Api-Key") != null)
                && isFirst(signedIn, caller, address)) {
            log.add(AccessLog.Kind.SIGN_IN, caller, address, call, caller.via().equals("key") ? "key" : "token");
        }
        int status = response.getStatus();
        if ((status == 401 || status == 403) && isFirst(refused, caller, address, call)) {
            log.add(
                    AccessLog.Kind.REFUSAL,
                    caller,
                    address,
                    call,
                    "HTTP " + status
                            + (request.getAttribute(Refusals.CAUSE) instanceof Problem cause
                                    ? ": " + cause.detail()
                                    : ""));
        } else if (AuditController.EXPORT.equals(response.getHeader(HttpHeaders.CONTENT_DISPOSITION))) {
            log.add(AccessLog.Kind.EXPORT, caller, address, call, "");
        }
    }

    private static boolean isFirst(Cache<List<Object>, Boolean> recent, Object... key) {
        return recent.asMap().putIfAbsent(List.of(key), true) == null;
    }
}
