package dev.plumbline.endpoints.http.guard;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.Problems;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/** Keeps other sites from using a visitor's browser. Programs send none of the headers that this looks at, so they need no token. */
final class SameSiteFilter extends OncePerRequestFilter {
    private static final Pattern OWN_NAME = Pattern.compile("(?i)(?:.*\\.)?localhost|[\\d.]+|\\[[\\da-f:]+]");

    private final List<String> hosts;

    private final boolean open;

    /** A server that is not {@code open} wants a key or a session, which a page under another name does not have. */
    SameSiteFilter(List<String> hosts, boolean open) {
        this.open = open;
        this.hosts = hosts;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (open && isRebound(request)) {
            Problems.send(
                    new Problem(
                            Problem.Kind.FORBIDDEN,
                            "A browser may not reach this server under that name. Use its address, or add the name to plumbline.http.hosts."),
                    request,
                    response);
        } else if (!Set.of("GET", "HEAD").contains(request.getMethod()) && isFromAnotherSite(request)) {
            Problems.send(
                    new Problem(
                            Problem.Kind.FORBIDDEN,
                            "A page of another site may not call this server. Call it from your own server instead."),
                    request,
                    response);
        } else {
            chain.doFilter(request, response);
        }
    }

    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        return origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader(HttpHeaders.HOST));
    }

    /**
     * Another site can point its own name at this machine, and then counts as the same origin. It cannot do so over
     * HTTPS, and only there and on localhost do browsers send Sec-Fetch-Site.
     */
    private boolean isRebound(HttpServletRequest request) {
        boolean browser = request.getHeader(HttpHeaders.ORIGIN) != null
                || (requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), "")
                                .startsWith("Mozilla/")
                        && request.getHeader(HttpHeaders.ACCEPT_LANGUAGE) != null);
        return browser
                && request.getHeader("Sec-Fetch-Site") == null
                && !OWN_NAME.matcher(request.getServerName()).matches()
                && hosts.stream().noneMatch(request.getServerName()::equalsIgnoreCase);
    }
}
