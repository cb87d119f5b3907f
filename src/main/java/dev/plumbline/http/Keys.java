package dev.plumbline.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Tags;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** The API keys, checked at start, and the caller that a request's key stands for. */
@Component
class Keys {
    static final String COOKIE = "plumbline_key";

    private static final int SHORTEST = 16;
    private static final Caller ANYONE = new Caller("", Set.of(HttpSettings.Access.ADMIN), List.of());

    // By hash, so that the time of a lookup says nothing about a secret.
    private final Map<String, Caller> byHash = new HashMap<>();

    Keys(HttpSettings settings) {
        settings.keys().forEach((name, key) -> {
            String setting = "plumbline.http.keys." + name;
            String secret = requireNonNullElse(key.secret(), "");
            List<String> tags = Tags.normalize(requireNonNullElse(key.tags(), List.of()));
            if (!secret.matches("\\p{Graph}{" + SHORTEST + ",}")) {
                throw Problem.setup(setting + ".secret must be at least " + SHORTEST
                        + " characters, with no space. \"openssl rand -hex 24\" makes one.");
            }
            if (key.tags() != null && (tags.isEmpty() || !key.roles().equals(Set.of(HttpSettings.Access.ASK)))) {
                throw Problem.setup(setting
                        + ".tags must name a tag, and goes with the role ask alone: the other roles see every answer.");
            }
            if (byHash.put(Hashes.ofParts(secret), new Caller(name, key.roles(), tags)) != null) {
                throw Problem.setup(setting + ".secret is also another key's. Give each its own.");
            }
        });
    }

    Optional<Caller> bySecret(@Nullable String secret) {
        return byHash.isEmpty()
                ? Optional.of(ANYONE)
                : Optional.ofNullable(secret).map(text -> byHash.get(Hashes.ofParts(text.strip())));
    }

    /** From a bearer token, X-Api-Key, or the cookie that signing in sets. */
    Optional<Caller> of(HttpServletRequest request) {
        jakarta.servlet.http.Cookie cookie = WebUtils.getCookie(request, COOKIE);
        return bySecret(Optional.ofNullable(request.getHeader("X-Api-Key"))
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
