package dev.plumbline.documents.connectors.run;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.rights.RightsStore;
import dev.plumbline.documents.rights.Rule;
import dev.plumbline.documents.sources.SourceItems;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of one sync that deals with rights. It narrows them as soon as a connector sees that, and widens them only for current content. */
public final class RightsSync {
    /** Gives the direct members of a group, or the other names of a user; nothing for an identity that has neither. */
    public interface Directory {
        Optional<Set<String>> membersOf(String identity);
    }

    private final SyncRun run;
    private final RightsStore store;
    private final SourceDocuments documents;
    private final SourceItems items;
    private final Runnable requireClaim;
    private final Instant began = Instant.now();
    private final Map<String, String> ruleByPath = new HashMap<>();
    private final Map<String, String> itemByPath = new HashMap<>();
    private final SetMultimap<String, String> pathsByItem = HashMultimap.create();
    private final Map<String, Rule> rules = new HashMap<>();
    private final Map<Rule, String> saved = new HashMap<>();
    private final Set<String> listed = new HashSet<>();
    private boolean isWhole = true;

    public RightsSync(
            SyncRun run, RightsStore store, SourceDocuments documents, SourceItems items, Runnable requireClaim) {
        this.run = run;
        this.store = store;
        this.documents = documents;
        this.items = items;
        this.requireClaim = requireClaim;
        for (SourceItems.Known each : items.known(run.name())) {
            ruleByPath.put(each.path(), each.rule());
            itemByPath.put(each.path(), each.item());
            pathsByItem.put(each.item(), each.path());
        }
    }

    /**
     * Reads the rules of all documents, and then the members of the groups in them. If either fails, what was read still holds, but the
     * rights do not count as refreshed.
     */
    public void refresh(Supplier<Stream<Rule>> reading, Directory directory) {
        Set<String> named = new LinkedHashSet<>();
        try {
            reading.get().distinct().flatMap(Rule::grants).map(Grant::to).forEach(named::add);
        } catch (RuntimeException failure) {
            run.abort(failure);
        }
        if (!isWhole || run.isAborted()) {
            named.addAll(store.groups(run.name())); // the rules that were not read may name any of them
        }
        Set<String> reached = refreshMembers(named, directory);
        if (isWhole && !run.isAborted()) {
            store.groups(run.name()).stream()
                    .filter(group -> !reached.contains(group))
                    .forEach(unused -> store.setMembers(run.name(), unused, Set.of()));
            store.markRefreshed(run.name(), began);
        }
    }

    private Set<String> refreshMembers(Set<String> named, Directory directory) {
        Set<String> reached = new HashSet<>(named);
        for (Deque<String> open = new ArrayDeque<>(named); !open.isEmpty(); ) {
            run.pause(Duration.ZERO);
            String group = open.remove();
            try {
                directory.membersOf(group).ifPresent(members -> {
                    requireClaim.run();
                    store.setMembers(run.name(), group, members);
                    members.stream().filter(reached::add).forEach(open::add);
                });
            } catch (Problem failure) {
                markIncomplete();
                run.failDownload("The members of " + group, failure);
                if (run.isAborted()) {
                    break;
                }
            }
        }
        return reached;
    }

    /** Some rights on record could not be checked. */
    public void markIncomplete() {
        isWhole = false;
    }

    public void narrow(String item, Rule rule) {
        narrow(item, rule, "");
    }

    /** Closes the documents on record whose items fail the test. */
    public void closeUnless(Predicate<String> isThere) {
        pathsByItem.keySet().stream().filter(isThere.negate()).forEach(item -> narrow(item, Rule.NOBODY));
    }

    /** From now on a reader must pass this rule too. */
    public void narrowPath(String wholePath, Rule rule) {
        ruleByPath.computeIfPresent(wholePath, (path, before) -> {
            String after = both(before, rule);
            if (!after.equals(before)) {
                documents.setRule(path, old -> both(old, rule), old -> both(old, rule));
            }
            return after;
        });
    }

    /** Content that has changed since it was fetched may hold what its new readers were never meant to see. */
    public void apply(Item item, boolean isCurrent) {
        String path = run.wholePath(item.path());
        Rule rule = item.rule();
        if (!item.id().isEmpty()) {
            listed.add(item.id());
            pathsByItem.get(item.id()).stream()
                    .filter(old -> !old.equals(path))
                    .forEach(old -> documents.noteRename(old, path));
            if (isCurrent && "".equals(itemByPath.get(path))) {
                items.identify(path, item.id());
            }
        }
        if (rule != null) {
            narrow(item.id(), rule, isCurrent ? path : "");
        }
        if (isCurrent && !idOf(rule).equals(ruleByPath.get(path))) {
            requireClaim.run();
            documents.setRule(path, old -> idOf(rule), old -> rule == null ? old : both(old, rule));
            ruleByPath.put(path, idOf(rule));
        } else if (!isCurrent && rule != null) {
            narrowPath(path, rule);
        }
    }

    private void narrow(String item, Rule rule, String exceptPath) {
        pathsByItem.get(item).stream().filter(path -> !path.equals(exceptPath)).forEach(path -> narrowPath(path, rule));
    }

    /** False if the document on record at the item's path is another of the same name. */
    public boolean isSame(Item item) {
        String recorded = itemByPath.getOrDefault(run.wholePath(item.path()), "");
        return recorded.isEmpty() || recorded.equals(item.id());
    }

    public Set<String> pathsOf(Item item) {
        return item.id().isEmpty() ? Set.of() : pathsByItem.get(item.id());
    }

    /** True if the listing had the document under another path. */
    public boolean isRenamed(String wholePath) {
        return listed.contains(itemByPath.get(wholePath));
    }

    /** Puts the rule on record. */
    public String idOf(@Nullable Rule rule) {
        return rule == null ? "" : saved.computeIfAbsent(rule, each -> store.save(run.name(), each));
    }

    private String both(String id, Rule rule) {
        Rule before = rules.computeIfAbsent(id, store::rule);
        return before.equals(rule) && !before.equals(Rule.NOBODY) ? id : idOf(before.and(rule));
    }
}
