package dev.plumbline.access;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Tags;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Someone whom the issuer vouches for.
 *
 * @param subject never changes, unlike the name
 */
public record Person(String subject, String name, List<String> groups) {

    /** From a token's claims. */
    public static Person of(Map<String, Object> claims, OidcSettings settings) {
        Object subject = claims.get("sub");
        if (!(subject instanceof String id) || id.isBlank()) {
            throw new Problem(Problem.Kind.UNAUTHORIZED, "The token has no \"sub\" claim, so it is nobody's.");
        }
        Object name = Stream.of("preferred_username", "email")
                .map(claims::get)
                .filter(String.class::isInstance)
                .findFirst()
                .orElse(id);
        Object groups = claims.get(settings.groupsClaim());
        if (groups == null) {
            groups = claims;
            for (String step : settings.groupsClaim().split("\\.", -1)) {
                groups = groups instanceof Map<?, ?> object ? object.get(step) : null;
            }
        }
        Stream<?> names = groups instanceof Collection<?> list ? list.stream() : Stream.ofNullable(groups);
        return new Person(
                id,
                Markup.oneLine(name.toString()),
                Tags.normalize(names.filter(String.class::isInstance)
                        .map(String::valueOf)
                        .toList()));
    }

    public Principal principal(OidcSettings settings) {
        Set<Access> roles = Arrays.stream(Access.values())
                .filter(role -> settings.roles().containsKey(role)
                        ? !Collections.disjoint(
                                groups, Tags.normalize(settings.roles().getOrDefault(role, List.of())))
                        : role == Access.ASK)
                .collect(toSet());
        // A key's name has no colon, so no key owns what a person does.
        return Principal.named("oidc:" + subject, new Caller(name, "oidc"), roles, Scope.ofGroups(groups));
    }
}
