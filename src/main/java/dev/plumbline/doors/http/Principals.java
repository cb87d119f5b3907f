package dev.plumbline.doors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Keys;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.WebUtils;

/** The principal behind an HTTP request. */
public final class Principals {
    static final String ATTRIBUTE = Principal.class.getName();
    static final String COOKIE = "plumbline_key";

    private Principals() {}

    /** For a request that was let in. */
    static Principal of(HttpServletRequest request) {
        return (Principal) requireNonNull(request.getAttribute(ATTRIBUTE));
    }

    /** The question as this principal's, within its scope and its trace. */
    public static AskRequest signed(AskRequest question, HttpServletRequest request) {
        Principal principal = of(request);
        return question.within(principal.scope(question.tags()).tags())
                .from(new Sender(principal.name(), request.getHeader("traceparent")));
    }

    /** From a bearer token, X-Api-Key, or the cookie that signing in sets. */
    static Optional<Principal> identify(Keys keys, HttpServletRequest request) {
        jakarta.servlet.http.Cookie cookie = WebUtils.getCookie(request, COOKIE);
        return keys.bySecret(Optional.ofNullable(request.getHeader("X-Api-Key"))
                .or(() -> Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                        .filter(header -> header.matches("(?i)bearer .*"))
                        .map(header -> header.substring(7)))
                .or(() -> Optional.ofNullable(cookie)
                        .map(each -> each.getValue())
                        .filter(value -> value.matches("(?:\\p{XDigit}{2}){1,1024}"))
                        .map(hex -> new String(HexFormat.of().parseHex(hex), UTF_8)))
                .orElse(null));
    }
}
