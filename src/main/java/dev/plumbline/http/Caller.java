package dev.plumbline.http;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Set;

/**
 * Who is calling.
 *
 * @param name the key's; empty when the server has no keys
 * @param tags the only documents that it may see; empty for all
 */
record Caller(String name, Set<HttpSettings.Access> roles, List<String> tags) {
    static final String ATTRIBUTE = Caller.class.getName();

    static Caller of(HttpServletRequest request) {
        return (Caller) requireNonNull(request.getAttribute(ATTRIBUTE));
    }

    boolean may(HttpSettings.Access access) {
        return roles.contains(access) || roles.contains(HttpSettings.Access.ADMIN);
    }

    /** The tags to search with. A request can narrow the key's, but not leave them. */
    List<String> confine(List<String> asked) {
        if (!tags.isEmpty() && !tags.containsAll(asked)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "This key is confined to the tags " + String.join(", ", tags) + ". Send only those, or none.");
        }
        return asked.isEmpty() ? tags : asked;
    }

    /** The question as this caller's, within its tags and its trace. */
    static AskRequest signed(AskRequest question, HttpServletRequest request) {
        Caller caller = of(request);
        return question.within(caller.confine(question.tags()))
                .from(new Sender(caller.name(), request.getHeader("traceparent")));
    }
}
