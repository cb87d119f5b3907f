package dev.plumbline.endpoints.http.guard;

import dev.plumbline.access.Issuer;
import dev.plumbline.access.Keys;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.access.Person;
import dev.plumbline.access.Principal;
import dev.plumbline.access.SignIn;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.privacy.AccessLog;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Finds out who is behind a request: from a key, a bearer token, or the session of someone who has signed in. */
@Component
class Callers {
    /** The attribute of a session that was started with a key. */
    private static final String KEY = "key";

    private final Keys keys;
    private final Issuer issuer;
    private final OidcSettings oidc;
    private final Duration lifetime;
    private final Rechecks rechecks;
    private final Rights rights;
    private final AccessLog log;

    Callers(Issuer issuer, OidcSettings oidc, HttpSettings http, Rechecks rechecks, Rights rights, AccessLog log) {
        this.log = log;
        this.rights = rights;
        this.rechecks = rechecks;
        this.keys = new Keys(http.keys());
        this.issuer = issuer;
        this.oidc = oidc;
        this.lifetime = http.session();
    }

    /** True when every caller may do everything. */
    boolean isOpen() {
        return keys.isEmpty() && !oidc.isOn();
    }

    /** With the sources' rules that they pass now. Throws why a token is refused. */
    Optional<Principal> identify(HttpServletRequest request) {
        String groups = request.getHeader(Principals.AS_GROUPS);
        return authenticate(request)
                .map(principal -> groups == null ? principal : principal.askingAs(groupsIn(groups)))
                .map(rights::resolve);
    }

    private static List<String> groupsIn(String header) {
        return Visibility.requireGroups(
                new Fields(Json.MAPPER.createObjectNode().set(Principals.AS_GROUPS, Fields.tree(header)))
                        .texts(Principals.AS_GROUPS));
    }

    private Optional<Principal> authenticate(HttpServletRequest request) {
        if (isOpen()) {
            return Optional.of(Principal.ANYONE);
        }
        String secret = Optional.ofNullable(request.getHeader("X-Api-Key"))
                .or(() -> Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                        .filter(header -> header.matches("(?i)bearer .*"))
                        .map(header -> header.substring(7).strip()))
                .orElse(null);
        if (secret == null) {
            return Optional.ofNullable(request.getSession(false)).flatMap(this::ofSession);
        }
        return keys.byDigest(Keys.digest(secret))
                .or(() -> Optional.of(secret)
                        .filter(token -> oidc.isOn()
                                && token.chars().filter(c -> c == '.').count() == 2)
                        .map(token -> issuer.verify(token).principal(oidc)));
    }

    /** Roles are looked up each time, so a changed key or setting holds at once. */
    private Optional<Principal> ofSession(HttpSession session) {
        if (Instant.ofEpochMilli(session.getCreationTime()).plus(lifetime).isBefore(Instant.now())) {
            return Optional.empty();
        }
        if (session.getAttribute(Rechecks.SIGN_IN) instanceof String json && oidc.hasLogin()) {
            return Optional.of(rechecks.current(session.getId(), json).principal(oidc));
        }
        return session.getAttribute(KEY) instanceof String digest ? keys.byDigest(digest) : Optional.empty();
    }

    void signInWithKey(String secret, HttpServletRequest request) {
        Optional<Principal> key = keys.byDigest(Keys.digest(secret));
        if (key.isPresent()) {
            startSession(key.get(), KEY, Keys.digest(secret), request);
        } else if (!isOpen()) {
            throw new Problem(Problem.Kind.UNAUTHORIZED, "That is not one of this server's keys.");
        }
    }

    void signIn(Map<String, Object> claims, @Nullable String refreshToken, HttpServletRequest request) {
        Person person = Person.of(claims, oidc);
        startSession(
                person.principal(oidc),
                Rechecks.SIGN_IN,
                Json.write(new SignIn(person, refreshToken, Instant.now())),
                request);
    }

    /** Under a new id, so that one which was known before signing in is worth nothing. */
    private void startSession(Principal who, String attribute, String value, HttpServletRequest request) {
        log.add(
                AccessLog.Kind.SIGN_IN,
                who.caller(),
                request.getRemoteAddr(),
                request.getMethod() + " " + request.getRequestURI(),
                "session");
        signOut(request);
        HttpSession session = request.getSession();
        session.setMaxInactiveInterval(Math.toIntExact(lifetime.toSeconds()));
        session.setAttribute(attribute, value);
    }

    void signOut(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }
}
