package dev.plumbline.access;

import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Set;

/**
 * Who is calling.
 *
 * @param name the key's; empty when the server has no keys
 * @param tags the only documents that it may see; empty for all
 */
public record Principal(String name, Set<Access> roles, List<String> tags) {
    /** The caller of a server that has no keys. */
    public static final Principal ANYONE = new Principal("", Set.of(Access.ADMIN), List.of());

    public boolean may(Access access) {
        return roles.contains(access) || roles.contains(Access.ADMIN);
    }

    public Scope scope() {
        return new Scope(tags);
    }

    /** A request's tags can narrow the key's scope, but not leave it. */
    public Scope scope(List<String> asked) {
        if (!tags.isEmpty() && !tags.containsAll(asked)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "This key is confined to the tags " + String.join(", ", tags) + ". Send only those, or none.");
        }
        return asked.isEmpty() ? scope() : new Scope(asked);
    }
}
