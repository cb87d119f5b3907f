package dev.plumbline.documents.rights;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.plumbline.access.Identities;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One source's rules and memberships in memory. It reads only what has changed on record. */
final class SourceRights {
    private final String source;
    private final RightsStore store;
    private final Map<String, Rule> rules = new HashMap<>();
    private final Map<String, Set<String>> membersByGroup = new HashMap<>();
    private final SetMultimap<String, String> groupsByMember = HashMultimap.create();
    private final NavigableSet<Instant> expiries = new TreeSet<>();
    private long revision;

    SourceRights(String source, RightsStore store) {
        this.source = source;
        this.store = store;
    }

    /** Returns a text that changes whenever someone's rights may have. */
    synchronized String catchUp(long latest) {
        if (latest > revision) {
            store.rulesSince(source, revision, (id, rule) -> {
                rules.put(id, rule);
                rule.grants().flatMap(grant -> Stream.ofNullable(grant.until())).forEach(expiries::add);
            });
            store.membersSince(source, revision, (group, members) -> {
                requireNonNullElse(membersByGroup.put(group, members), Set.<String>of())
                        .forEach(old -> groupsByMember.remove(old, group));
                members.forEach(member -> groupsByMember.put(member, group));
            });
            revision = latest;
        }
        return source + " " + revision + " " + expiries.floor(Instant.now());
    }

    synchronized List<String> passedBy(Set<String> identities) {
        Set<String> all = withGroups(identities).keySet();
        Instant now = Instant.now();
        return rules.entrySet().stream()
                .filter(each -> each.getValue().admits(all, now))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The identities and all groups that they are in, at any depth. Each group maps to the member by which it was reached. */
    synchronized Map<String, Optional<String>> withGroups(Set<String> identities) {
        Map<String, Optional<String>> reached = new HashMap<>();
        Stream.concat(identities.stream(), Stream.of(Identities.EVERYONE))
                .forEach(each -> reached.put(each, Optional.empty()));
        for (Deque<String> open = new ArrayDeque<>(reached.keySet()); !open.isEmpty(); ) {
            String member = open.remove();
            for (String group : groupsByMember.get(member)) {
                if (reached.putIfAbsent(group, Optional.of(member)) == null) {
                    open.add(group);
                }
            }
        }
        return reached;
    }
}
