package dev.plumbline.endpoints.http;

import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.Sender;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** The principal behind an HTTP request. */
public final class Principals {
    public static final String ATTRIBUTE = Principal.class.getName();

    /** The header by which a caller asks as a member of fewer groups: a JSON list. */
    public static final String AS_GROUPS = "Plumbline-Groups";

    private Principals() {}

    /** For a request that was let in. */
    public static Principal of(HttpServletRequest request) {
        return (Principal) requireNonNull(request.getAttribute(ATTRIBUTE));
    }

    /** The principal, with the request's trace. */
    public static Sender sender(HttpServletRequest request) {
        return new Sender(of(request), request.getHeader("traceparent"));
    }

    /** Null for an administrator, who may delete anyone's records. */
    static @Nullable String ownerUnlessAdmin(HttpServletRequest request) {
        Principal principal = of(request);
        return principal.may(Access.ADMIN) ? null : principal.owner();
    }

    /** Tells callers apart for the limits: by key or person, or else by address. */
    public static String nameOf(HttpServletRequest request) {
        return request.getAttribute(ATTRIBUTE) instanceof Principal known
                        && !known.owner().isEmpty()
                ? "owner " + known.owner()
                : request.getRemoteAddr();
    }
}
