package dev.plumbline.access;

import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Set;

/**
 * Who is calling, and what they may do.
 *
 * @param owner what their answers and conversations are stored under; empty for a caller who has no name
 */
public record Principal(String owner, Caller caller, Set<Access> roles, Scope scope) {
    /** The caller of a server that has neither keys nor sign-on. */
    public static final Principal ANYONE =
            new Principal("", new Caller("", "anonymous"), Set.of(Access.ADMIN), Scope.EVERYTHING);

    /** Whoever comes by an endpoint that does not tell its callers apart. */
    public static Principal nameless(String via, List<String> groups) {
        return new Principal("", new Caller("", via), Set.of(Access.ASK), Scope.ofGroups(groups));
    }

    /** An administrator can change any document's groups, so none is closed to one. */
    static Principal named(String owner, Caller caller, Set<Access> roles, Scope scope) {
        return new Principal(owner, caller, roles, roles.contains(Access.ADMIN) ? Scope.EVERYTHING : scope);
    }

    public Principal within(Scope other) {
        return new Principal(owner, caller, roles, other);
    }

    public boolean may(Access access) {
        return roles.contains(access) || roles.contains(Access.ADMIN);
    }

    /** The problem in the words that this caller may read. */
    public Problem told(Problem problem) {
        return may(Access.ADMIN) ? problem : problem.forStaff();
    }

    /** The same caller, with the role ask alone, and in only these of their groups. */
    public Principal askingAs(List<String> groups) {
        if (!may(Access.ASK) || (scope.groups() != null && !scope.groups().containsAll(groups))) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "Only an administrator, or a caller who may ask and is in those groups, can ask as their member.");
        }
        return new Principal(owner, caller, Set.of(Access.ASK), scope.asMemberOf(groups));
    }

    /** A request's tags can narrow the caller's scope, but not leave it. */
    public Scope scope(List<String> asked) {
        if (!scope.tags().isEmpty() && !scope.tags().containsAll(asked)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "This key is confined to the tags " + String.join(", ", scope.tags())
                            + ". Send only those, or none.");
        }
        return asked.isEmpty() ? scope : scope.withTags(asked);
    }
}
