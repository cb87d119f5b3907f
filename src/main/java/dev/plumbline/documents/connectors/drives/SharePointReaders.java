package dev.plumbline.documents.connectors.drives;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jwt.JWTParser;
import dev.plumbline.access.Identities;
import dev.plumbline.documents.connectors.api.BearerApi;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.rights.Grant;
import java.text.ParseException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns SharePoint's permissions into grants, and lists the members of Entra ID's groups and of the site's own. */
final class SharePointReaders {
    /** Limited Access and the levels that a site defines for itself are not among them. */
    private static final Pattern READING_ROLE = Pattern.compile(
            "(?i)read|write|owner|sp\\.(?:full control|design|edit|contribute|read|view only|restricted view|restricted read)");

    private static final String GUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    /** The login name of a security group or a Microsoft 365 group. With "_o" it stands for the owners alone. */
    private static final Pattern GROUP_LOGIN =
            Pattern.compile("(?i)c:0[to]\\.c\\|(?:tenant|federateddirectoryclaimprovider)\\|(" + GUID + "(?:_o)?)");

    private final SyncRun run;
    private final BearerApi graph;
    private final BearerApi site;
    private @Nullable Map<String, Set<String>> siteGroups;

    SharePointReaders(SyncRun run, BearerApi graph, BearerApi site) {
        this.run = run;
        this.graph = graph;
        this.site = site;
    }

    /** All pages of one of Graph's lists. */
    static List<JsonNode> values(BearerApi graph, String address) {
        return graph.pages(
                        address, Map.of(), page -> page.path("@odata.nextLink").asText())
                .flatMap(page -> graph.list(page, "value"))
                .toList();
    }

    Optional<List<Grant>> of(String permissions) {
        try {
            return Optional.of(
                    values(graph, permissions).stream().flatMap(this::grantsOf).toList());
        } catch (BearerApi.Refused refused) {
            if (refused.is(404)) {
                return Optional.empty();
            }
            throw refused;
        }
    }

    /** A link counts only for the people that it names: any other must be had before it opens anything. */
    private Stream<Grant> grantsOf(JsonNode permission) {
        if (permission
                        .path("roles")
                        .valueStream()
                        .noneMatch(role -> READING_ROLE.matcher(role.asText()).matches())
                || (permission.has("link")
                        && !permission.at("/link/scope").asText().equals("users"))) {
            return Stream.empty();
        }
        String ends = permission.path("expirationDateTime").asText("");
        Instant until = ends.isEmpty() || ends.startsWith("0001") ? null : Instant.parse(ends);
        return Stream.concat(
                        Stream.of(permission.path("grantedToV2")),
                        permission.path("grantedToIdentitiesV2").valueStream())
                .flatMap(this::identitiesOf)
                .map(identity -> new Grant(identity, until));
    }

    private Stream<String> identitiesOf(JsonNode grantee) {
        if (grantee.has("siteGroup")) {
            return Stream.of(siteGroup(grantee.at("/siteGroup/id").asText()));
        }
        Optional<String> many = groupIn(grantee.at("/siteUser/loginName").asText());
        if (many.isPresent()) {
            return many.stream();
        }
        return grantee.has("group")
                ? Stream.of(Identities.group(grantee.at("/group/id").asText()))
                : person(
                        grantee.at("/user/id").asText(""),
                        StringUtils.firstNonEmpty(
                                grantee.at("/user/email").asText(""),
                                grantee.at("/siteUser/email").asText("")));
    }

    private static Optional<String> groupIn(String login) {
        Matcher group = GROUP_LOGIN.matcher(login);
        if (login.matches("(?i)c:0-\\.f\\|rolemanager\\|spo-grid-all-users.*|c:0\\(\\.s\\|true")) {
            return Optional.of(Identities.STAFF);
        }
        return group.matches() ? Optional.of(Identities.group(group.group(1))) : Optional.empty();
    }

    private static Stream<String> person(String objectId, @Nullable String email) {
        return Stream.concat(
                Stream.of(objectId).filter(id -> id.matches(GUID)).map(Identities::user),
                Stream.ofNullable(email)
                        .filter(address -> address.contains("@"))
                        .map(Identities::email));
    }

    private String siteGroup(String id) {
        return Identities.group(run.name() + ":" + id);
    }

    Optional<Set<String>> membersOf(String identity) {
        return Identities.nameIn(identity, "group")
                .map(name -> name.matches(GUID + "(?:_o)?")
                        ? entraGroup(name)
                        : siteGroups().getOrDefault(identity, Set.of()));
    }

    private Set<String> entraGroup(String name) {
        boolean isOwners = name.endsWith("_o");
        try {
            return values(
                            graph,
                            "/groups/" + name.replace("_o", "") + (isOwners ? "/owners" : "/members")
                                    + "?$select=id,mail,accountEnabled&$top=999")
                    .stream()
                    .filter(member -> member.path("accountEnabled").asBoolean(true))
                    .flatMap(member -> member.path("@odata.type").asText().endsWith(".group")
                            ? Stream.of(Identities.group(member.path("id").asText()))
                            : person(
                                    member.path("id").asText(),
                                    member.path("mail").textValue()))
                    .collect(toSet());
        } catch (BearerApi.Refused refused) {
            if (refused.is(403)) {
                run.remark(
                        "The members of Entra ID's groups cannot be read, so only the groups in people's tokens count. Grant GroupMember.Read.All and User.Read.All.");
                return isOwners ? Set.of() : Set.of(Identities.claim(name));
            }
            if (refused.is(404)) {
                return Set.of();
            }
            throw refused;
        }
    }

    /** Graph does not have their members, and SharePoint's own API takes only a token that was got with a certificate. */
    private Map<String, Set<String>> siteGroups() {
        if (siteGroups == null) {
            try {
                siteGroups = site.pages(
                                "/_api/web/SiteGroups?$expand=Users",
                                Map.of("Accept", "application/json;odata=nometadata"),
                                page -> page.path("odata.nextLink").asText())
                        .flatMap(page -> site.list(page, "value"))
                        .collect(toMap(
                                group -> siteGroup(group.path("Id").asText()),
                                group -> group.path("Users")
                                        .valueStream()
                                        .flatMap(user -> groupIn(
                                                        user.path("LoginName").asText())
                                                .map(Stream::of)
                                                .orElseGet(() -> person(
                                                        user.at("/AadObjectId/NameId")
                                                                .asText(""),
                                                        user.path("Email").textValue())))
                                        .collect(toSet())));
            } catch (BearerApi.Refused refused) {
                if (!refused.is(401, 403)) {
                    throw refused;
                }
                run.remark(
                        "The members of the site's own groups cannot be read, so those groups admit nobody. Sign in with a certificate (.key), and grant SharePoint's Sites.FullControl.All.");
                siteGroups = Map.of();
            }
        }
        return siteGroups;
    }

    List<String> prove() {
        try {
            List<String> roles = requireNonNullElse(
                    JWTParser.parse(graph.token()).getJWTClaimsSet().getStringListClaim("roles"), List.of());
            if (Collections.disjoint(roles, List.of("Sites.FullControl.All", "Sites.Selected"))) {
                run.remark(
                        "Without Sites.FullControl.All, or Sites.Selected with full control of the site, Graph shows only some of the permissions.");
            }
            graph.list(graph.get("/groups?$top=1&$select=id"), "value")
                    .forEach(group -> entraGroup(group.path("id").asText()));
        } catch (ParseException | BearerApi.Refused failure) {
            run.remark("Entra ID's groups cannot be listed. Grant GroupMember.Read.All. " + SyncRun.explain(failure));
        }
        siteGroups();
        return List.of("the members of groups", "the members of the site's groups");
    }
}
