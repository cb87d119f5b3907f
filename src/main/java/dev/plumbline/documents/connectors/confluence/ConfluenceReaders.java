package dev.plumbline.documents.connectors.confluence;

import static dev.plumbline.documents.connectors.api.BearerApi.encode;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Identities;
import dev.plumbline.documents.connectors.run.RightsSync;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.rights.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may use a Confluence and read its spaces, and who its users and groups are. People are known by their email addresses. */
final class ConfluenceReaders implements RightsSync.Directory {
    private final ConfluenceApi api;
    private final SyncRun run;

    /** A user's id and a group's name as Confluence writes them, by their identities, which are in lower case. */
    private final Map<String, String> written = new HashMap<>();

    private final Map<String, String> emails = new HashMap<>();
    private @Nullable Boolean isCloud;
    private @Nullable List<Grant> licensed;

    ConfluenceReaders(ConfluenceApi api, SyncRun run) {
        this.api = api;
        this.run = run;
    }

    /** Data Center has no call that says who may use it. */
    Rule ofSpace(String key) {
        if (!isCloud()) {
            JsonNode permissions = api.find("/rest/api/space/" + encode(key) + "/permissions")
                    .orElseThrow(() -> SyncRun.problem("The permissions of the space " + key
                            + " cannot be read. That needs Confluence 9.1 or later, and an administrator's token."));
            return Rule.of(permissions
                    .valueStream()
                    .filter(each -> (each.at("/operation/operationKey").asText() + " "
                                    + each.at("/operation/targetType").asText())
                            .equals("read space"))
                    .map(each -> each.path("subject"))
                    .map(subject -> subject.path("type").asText().equals("anonymous")
                            ? Grant.of(Identities.EVERYONE)
                            : grantOf(subject))
                    .toList());
        }
        String space = "/api/v2/spaces/"
                + api.list("/api/v2/spaces?keys=" + encode(key))
                        .findFirst()
                        .orElseThrow(() -> SyncRun.problem("The space " + key + " cannot be seen."))
                        .path("id")
                        .asText();
        List<JsonNode> principals = api.list(space + "/permissions?limit=250")
                .filter(each -> (each.at("/operation/key").asText() + " "
                                + each.at("/operation/targetType").asText())
                        .equals("read space"))
                .map(each -> each.path("principal"))
                .toList();
        Stream<Grant> byRole =
                principals.stream().noneMatch(each -> each.path("type").asText().equals("role"))
                        ? Stream.empty()
                        : api.list(space + "/role-assignments?limit=250")
                                .flatMap(each -> grantsOf(
                                        each.at("/principal/principalType").asText(),
                                        each.at("/principal/principalId").asText()));
        return Rule.of(licensed())
                .and(Rule.of(Stream.concat(
                                principals.stream()
                                        .flatMap(each -> grantsOf(
                                                each.path("type").asText(),
                                                each.path("id").asText())),
                                byRole)
                        .toList()));
    }

    private Stream<Grant> grantsOf(String type, String id) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "user" -> Stream.of(Grant.of(user(id)));
            case "group" -> Stream.of(Grant.of(group(id)));
            case "access_class" ->
                id.matches("(?i)all.licensed.users|authenticated.users") ? licensed().stream() : Stream.empty();
            default -> Stream.empty();
        };
    }

    /** The groups that give access to the site. */
    private List<Grant> licensed() {
        if (licensed == null) {
            licensed = Stream.of("user", "admin", "site-admin")
                    .flatMap(access -> api.list("/rest/api/group?limit=200&accessType=" + access))
                    .map(this::grantOf)
                    .toList();
        }
        return licensed;
    }

    /** For a user or a group, as either edition describes one. */
    Grant grantOf(JsonNode who) {
        String user = who.path("accountId").asText(who.path("userKey").asText());
        if (user.isEmpty()) {
            return Grant.of(group(who.path(isCloud() ? "id" : "name").asText()));
        }
        if (who.path("email").asText("").contains("@")) {
            emails.put(user, who.get("email").asText());
        }
        return Grant.of(user(user));
    }

    private String user(String id) {
        return remember(Identities.user(run.name() + ":" + id), id);
    }

    private String group(String id) {
        return remember(Identities.group(run.name() + ":" + id), id);
    }

    private String remember(String identity, String id) {
        written.put(identity, id);
        return identity;
    }

    @Override
    public Optional<Set<String>> membersOf(String identity) {
        Optional<String> group = Identities.nameIn(identity, "group").map(name -> idOf(identity, name));
        if (group.isPresent()) {
            String members = "/rest/api/group/" + encode(group.get()) + (isCloud() ? "/membersByGroupId" : "/member")
                    + "?limit=200";
            return Optional.of(
                    api.listIfThere(members).map(user -> grantOf(user).to()).collect(toSet()));
        }
        return Identities.nameIn(identity, "user")
                .map(name -> idOf(identity, name))
                .map(id -> {
                    String email = Optional.ofNullable(emails.get(id))
                            .or(() -> api.find("/rest/api/user?" + (isCloud() ? "accountId=" : "key=") + encode(id))
                                    .map(user -> user.path("email").asText("")))
                            .orElse("");
                    if (email.contains("@")) {
                        return Set.of(Identities.email(email));
                    }
                    run.remark(
                            "Confluence hides the email addresses of some users, who can therefore read nothing from it. Let the token's account see them.");
                    return Set.of();
                });
    }

    private String idOf(String identity, String name) {
        return written.getOrDefault(identity, name.substring(run.name().length() + 1));
    }

    private boolean isCloud() {
        if (isCloud == null) {
            isCloud = api.find("/api/v2/spaces?limit=1").isPresent();
        }
        return isCloud;
    }
}
