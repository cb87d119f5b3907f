package dev.plumbline.access;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.plumbline.text.Tags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a request may read. No word, count or file from outside it may reach the reply.
 *
 * @param tags a document must carry one of them; with none, its tags do not matter
 * @param groups those that the caller is in; null for a caller who may read every document, whatever its groups and its source's rule
 * @param identities those by which sources may know the caller
 * @param rules the ids of the sources' rules that the caller passes now; none until they have been looked up
 */
public record Scope(
        List<String> tags,
        @Nullable List<String> groups,
        Set<String> identities,
        @JsonIgnore Set<String> rules) {
    public static final Scope EVERYTHING = new Scope(List.of(), null, Set.of(), Set.of());

    /** Tags are in lower case, so no document has this one. */
    public static final Scope NOTHING = new Scope(List.of("NONE"), List.of(), Set.of(), Set.of());

    public Scope {
        identities = requireNonNullElse(identities, Set.of());
        rules = requireNonNullElse(rules, Set.of());
    }

    /** For a caller whom the operator has put in the groups. */
    public static Scope ofGroups(List<String> groups) {
        List<String> names = Tags.normalize(groups);
        return new Scope(List.of(), names, Identities.ofGroups(names), Set.of());
    }

    /** For the bearer of a token that names the groups. */
    public static Scope ofClaims(List<String> groups) {
        List<String> names = Tags.normalize(groups);
        return new Scope(List.of(), names, names.stream().map(Identities::claim).collect(toSet()), Set.of());
    }

    public Scope knownAs(Set<String> more) {
        return new Scope(
                tags, groups, Stream.concat(identities.stream(), more.stream()).collect(toSet()), rules);
    }

    /** As a member of these groups and nothing else. It gains no identity that it did not have. */
    Scope asMemberOf(List<String> only) {
        Scope member = ofGroups(only).knownAs(ofClaims(only).identities);
        return new Scope(
                tags,
                member.groups,
                member.identities.stream()
                        .filter(each -> groups == null || identities.contains(each))
                        .collect(toSet()),
                Set.of());
    }

    public Scope passing(Set<String> passed) {
        return new Scope(tags, groups, identities, passed);
    }

    public Scope withTags(List<String> only) {
        return new Scope(List.copyOf(only), groups, identities, rules);
    }

    /** Equal for callers who may read the same. */
    public Scope withoutIdentities() {
        return new Scope(tags, groups, Set.of(), rules);
    }

    @JsonIgnore
    public boolean isEverything() {
        return tags.isEmpty() && groups == null;
    }

    public boolean admits(Visibility document) {
        return (tags.isEmpty() || !Collections.disjoint(tags, document.tags()))
                && (groups == null
                        || ((document.rule().isEmpty() || rules.contains(document.rule()))
                                && (document.groups().isEmpty() || !Collections.disjoint(groups, document.groups()))));
    }

    /**
     * The same for an index: a chunk must have one of its {@link Visibility#terms} in each of these lists. One with no rule passes the last two
     * by its groups, and one with a rule needs both its groups and its rule.
     */
    public List<List<String>> filter() {
        List<List<String>> lists = new ArrayList<>(tags.isEmpty() ? List.of() : List.of(tags));
        if (groups != null) {
            List<String> plain = termsOfGroups(groups, Visibility.GROUP).toList();
            if (rules.isEmpty()) {
                lists.add(plain);
            } else {
                lists.add(Stream.concat(plain.stream(), termsOfGroups(groups, Visibility.GROUP_BESIDE_RULE))
                        .toList());
                lists.add(Stream.concat(plain.stream(), rules.stream().map(Visibility.RULE::concat))
                        .toList());
            }
        }
        return lists;
    }

    private static Stream<String> termsOfGroups(List<String> groups, String prefix) {
        return Stream.concat(Stream.of(""), groups.stream()).map(prefix::concat);
    }
}
