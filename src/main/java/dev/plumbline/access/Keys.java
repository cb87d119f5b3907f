package dev.plumbline.access;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The API keys, checked at start, and the principal that each stands for. */
public final class Keys {

    private static final int SHORTEST = 16;

    // By hash, so that the time of a lookup says nothing about a secret.
    private final Map<String, Principal> byHash = new HashMap<>();

    public Keys(Map<String, ApiKey> byName) {
        byName.forEach((name, key) -> {
            String setting = "plumbline.http.keys." + name;
            String secret = requireNonNullElse(key.secret(), "");
            List<String> tags = Tags.normalize(requireNonNullElse(key.tags(), List.of()));
            if (!secret.matches("\\p{Graph}{" + SHORTEST + ",}")) {
                throw Problem.setup(setting + ".secret must be at least " + SHORTEST
                        + " characters, with no space. \"openssl rand -hex 24\" makes one.");
            }
            if (key.tags() != null && (tags.isEmpty() || !key.roles().equals(Set.of(Access.ASK)))) {
                throw Problem.setup(setting
                        + ".tags must name a tag, and goes with the role ask alone: the other roles see every answer.");
            }
            if (byHash.put(Hashes.ofParts(secret), new Principal(name, key.roles(), tags)) != null) {
                throw Problem.setup(setting + ".secret is also another key's. Give each its own.");
            }
        });
    }

    public Optional<Principal> bySecret(@Nullable String secret) {
        return byHash.isEmpty()
                ? Optional.of(Principal.ANYONE)
                : Optional.ofNullable(secret).map(text -> byHash.get(Hashes.ofParts(text.strip())));
    }
}
