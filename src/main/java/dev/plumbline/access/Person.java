package dev.plumbline.access;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Tags;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Someone whom the issuer vouches for, or an application.
 *
 * @param subject never changes, unlike the name
 * @param isMember true for a person of the organisation; a guest or an application has only the roles that it is given
 * @param objectId Entra ID's, which unlike the subject is the same for every application
 * @param email only if the issuer has verified it
 */
public record Person(
        String subject,
        String name,
        List<String> groups,
        boolean isMember,
        @Nullable String objectId,
        @Nullable String email) {
    /** A group or an application role that lets its bearer ask, whatever plumbline.oidc.roles says. */
    private static final String ASK = "plumbline.ask";

    /** From a token's claims, or why its bearer is not let in. */
    public static Person of(Map<String, Object> token, OidcSettings settings) {
        Claims claims = new Claims(token);
        if (!(token.get("sub") instanceof String id) || id.isBlank()) {
            throw new Problem(Problem.Kind.UNAUTHORIZED, "The token has no \"sub\" claim, so it is nobody's.");
        }
        settings.require().forEach((claim, allowed) -> {
            if (Collections.disjoint(Tags.normalize(claims.values(claim)), Tags.normalize(allowed))) {
                throw refusal("This account is not one of the organisation's: its claim \"" + claim
                        + "\" is not as plumbline.oidc.require demands.");
            }
        });
        if (claims.omits(settings.groupsClaim())) {
            throw refusal(
                    "This account is in more groups than the issuer puts into a token, so what it may read is unknown. Have the issuer send only the groups that are assigned to this application.");
        }
        boolean isApplication = claims.isApplication(settings.groupsClaim());
        Person person = new Person(
                id,
                Markup.oneLine(Stream.of("preferred_username", "email")
                        .map(claims::text)
                        .filter(name -> !name.isEmpty())
                        .findFirst()
                        .orElse(id)),
                Tags.normalize(Stream.concat(
                                claims.values(settings.groupsClaim()).stream(),
                                isApplication ? claims.values("roles").stream() : Stream.empty())
                        .toList()),
                !isApplication && !claims.isGuest(),
                claims.objectId(),
                isApplication ? null : claims.verifiedEmail());
        if (!person.isMember && person.principal(settings).roles().isEmpty()) {
            throw refusal((isApplication
                            ? "This token belongs to no person"
                            : "This account is a guest from outside the organisation")
                    + ", and has no role here. Give it the group or role " + ASK
                    + ", or one that plumbline.oidc.roles lists.");
        }
        return person;
    }

    private static Problem refusal(String why) {
        return new Problem(Problem.Kind.FORBIDDEN, why);
    }

    public Principal principal(OidcSettings settings) {
        Set<Access> roles = Arrays.stream(Access.values())
                .filter(role -> !Collections.disjoint(
                                groups, Tags.normalize(settings.roles().getOrDefault(role, List.of())))
                        || (role == Access.ASK
                                && (groups.contains(ASK)
                                        || (isMember && !settings.roles().containsKey(role)))))
                .collect(toSet());
        // A key's name has no colon, so no key owns what a person does.
        return Principal.named(
                "oidc:" + subject,
                new Caller(name, "oidc"),
                roles,
                Scope.ofClaims(groups).knownAs(Identities.ofPerson(objectId, email, isMember)));
    }
}
