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
                throw Problem.setup(
                        setting
                                + ".tags must name a tag, and goes with the role ask alone: the other roles see other callers' answers.");
            }
            if (!key.groups().isEmpty() && key.roles().contains(Access.ADMIN)) {
                throw Problem.setup(setting + ".groups does not go with the role admin, which sees every document.");
            }
            Principal principal = Principal.named(
                    name,
                    new Caller(name, "key"),
                    key.roles(),
                    Scope.ofGroups(key.groups()).withTags(tags));
            if (byHash.put(digest(secret), principal) != null) {
                throw Problem.setup(setting + ".secret is also another key's. Give each its own.");
            }
        });
    }

    public boolean isEmpty() {
        return byHash.isEmpty();
    }

    /** What a session keeps in place of the key. */
    public static String digest(String secret) {
        return Hashes.ofParts(secret.strip());
    }

    public Optional<Principal> byDigest(String digest) {
        return Optional.ofNullable(byHash.get(digest));
    }
}
