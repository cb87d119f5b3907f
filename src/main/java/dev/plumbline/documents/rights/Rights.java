package dev.plumbline.documents.rights;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableSet;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.documents.sources.Sources;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Looks up which of the sources' rules a caller passes. Every endpoint does so for each request. */
@Component
public class Rights {
    /**
     * One thing that a reader must pass.
     *
     * @param level "groups", "freshness" or "source"
     * @param anyOf those who pass it
     * @param through how the caller does: their own identity, then each group on the way
     */
    public record Level(String level, boolean passed, String reason, List<String> anyOf, List<String> through) {}

    private record Key(List<String> states, Set<String> identities) {}

    private final Cache<Key, Set<String>> passed = Caffeine.newBuilder()
            .maximumWeight(2_000_000)
            .<Key, Set<String>>weigher((key, rules) -> 100 + rules.size())
            .build();
    private final Map<String, SourceRights> bySource = new TreeMap<>();
    private final Sources sources;
    private final RightsStore store;

    Rights(Sources sources, RightsStore store) {
        this.sources = sources;
        this.store = store;
        sources.all().forEach((name, source) -> {
            if (source.hasOwnRights()) {
                bySource.put(name, new SourceRights(name, store));
            }
        });
    }

    public Principal resolve(Principal who) {
        return who.within(resolve(who.scope()));
    }

    public Scope resolve(Scope scope) {
        if (bySource.isEmpty() || scope.groups() == null) {
            return scope;
        }
        Function<String, RightsStore.Stamp> stamps = store.stamps();
        List<SourceRights> fresh = new ArrayList<>();
        List<String> states = new ArrayList<>();
        bySource.forEach((name, rights) -> {
            if (!stamps.apply(name).hasLapsed(sources.get(name))) {
                fresh.add(rights);
                states.add(rights.catchUp(stamps.apply(name).revision()));
            }
        });
        // Guava's set keeps its hash, which the caches that are keyed by a scope ask for.
        return scope.passing(passed.get(
                new Key(states, scope.identities()),
                key -> fresh.stream()
                        .flatMap(rights -> rights.passedBy(scope.identities()).stream())
                        .collect(ImmutableSet.toImmutableSet())));
    }

    /** What stands between a caller who is no administrator and a document. They may read it if they pass all. */
    public List<Level> explain(String path, Visibility document, Scope scope) {
        List<Level> levels = new ArrayList<>();
        if (!document.groups().isEmpty()) {
            List<String> shared = document.groups().stream()
                    .filter(requireNonNull(scope.groups())::contains)
                    .toList();
            levels.add(new Level(
                    "groups",
                    !shared.isEmpty(),
                    shared.isEmpty()
                            ? "They are in none of the document's groups."
                            : "They are in one of the document's groups.",
                    document.groups(),
                    shared.stream().limit(1).toList()));
        }
        String source = sources.ownerOf(path).orElse("");
        SourceRights rights = bySource.get(source);
        if (document.rule().isEmpty()) {
            return levels;
        }
        if (rights == null || document.rule().equals(Visibility.UNKNOWN_RULE)) {
            levels.add(new Level(
                    "source", false, "Its rights are not known until the source's next sync.", List.of(), List.of()));
            return levels;
        }
        RightsStore.Stamp stamp = store.stamp(source);
        boolean isFresh = !stamp.hasLapsed(sources.get(source));
        levels.add(new Level(
                "freshness",
                isFresh,
                stamp.refreshedAt().equals(Instant.EPOCH)
                        ? "The source's rights have never been read whole."
                        : "The source's rights were last refreshed at " + stamp.refreshedAt()
                                + (isFresh ? "." : ", which is too long ago."),
                List.of(),
                List.of()));
        rights.catchUp(stamp.revision());
        Map<String, Optional<String>> reached = rights.withGroups(scope.identities());
        store.rule(document.rule()).levels().forEach(grants -> levels.add(levelOf(grants, reached)));
        return levels;
    }

    private static Level levelOf(List<Grant> grants, Map<String, Optional<String>> reached) {
        Deque<String> through = new ArrayDeque<>();
        for (Optional<String> step = grants.stream()
                        .filter(grant -> grant.admits(reached.keySet(), Instant.now()))
                        .map(Grant::to)
                        .findFirst();
                step.isPresent();
                step = requireNonNull(reached.get(step.get()))) {
            through.push(step.get());
        }
        return new Level(
                "source",
                !through.isEmpty(),
                grants.isEmpty()
                        ? "The source names no reader, or its rights could not be read."
                        : through.isEmpty()
                                ? "They are none of those whom the source admits."
                                : "The source admits them.",
                grants.stream()
                        .map(grant -> grant.to() + (grant.until() == null ? "" : " until " + grant.until()))
                        .toList(),
                List.copyOf(through));
    }
}
