package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Json;
import dev.plumbline.llm.Reply;
import dev.plumbline.testing.Samples;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Entra ID's token endpoint, Microsoft Graph, and the one call of SharePoint's own API. An item with shares of its own inherits none. */
final class ScriptedSharePoint extends ScriptedTenant {
    static final String PASSWORD = "pfx-password";
    private static final Supplier<Path> CERTIFICATE = Suppliers.memoize(ScriptedSharePoint::certificate);

    final List<String> tokensAtDownloads = new CopyOnWriteArrayList<>();
    volatile List<String> roles = List.of("Sites.FullControl.All", "GroupMember.Read.All");
    private final Set<String> byCertificate = ConcurrentHashMap.newKeySet();
    private final Map<String, String> issued = new ConcurrentHashMap<>();

    private static Path certificate() {
        Path file = Samples.folder().resolve("app.pfx");
        try {
            new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-keyalg",
                            "RSA",
                            "-keysize",
                            "2048",
                            "-dname",
                            "CN=plumbline",
                            "-storetype",
                            "PKCS12",
                            "-keystore",
                            file.toString(),
                            "-storepass",
                            PASSWORD)
                    .start()
                    .waitFor();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return file;
    }

    @Override
    String settings(String name) {
        return """
                sources.NAME.type=sharepoint
                sources.NAME.url=%1$s/sites/hr/Shared Documents/Forms/AllItems.aspx
                sources.NAME.endpoint=%1$s
                sources.NAME.login=%1$s
                sources.NAME.tenant=example.org
                sources.NAME.client-id=app
                sources.NAME.key=%2$s
                sources.NAME.password=%3$s
                """.formatted(url(), CERTIFICATE.get(), PASSWORD).replace("NAME", name);
    }

    private List<Share> sharesOf(File file) {
        return lineOf(file)
                .map(each -> each.shares)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    @Override
    boolean mayOpen(int person, File file) {
        return admits(sharesOf(file), person);
    }

    @Override
    Reply answer(String path, Map<String, String> query, HttpExchange exchange) throws IOException {
        String bearer = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                .replace("Bearer ", "");
        String[] parts = path.split("/", -1);
        if (path.equals("/example.org/oauth2/v2.0/token")) {
            return issue(form(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        }
        if (path.startsWith("/download/")) {
            tokensAtDownloads.add(bearer);
            return Reply.ok(files.get(parts[2]).text);
        }
        if (!token.equals(issued.get(bearer))) {
            return Reply.error(401, "InvalidAuthenticationToken");
        }
        Function<List<?>, Reply> list = all -> Reply.ok(page(
                "value",
                all,
                query.get("skip"),
                next -> Map.of("@odata.nextLink", url() + path + "?skip=" + next),
                Map.of()));
        if (path.equals("/sites/hr/_api/web/SiteGroups")) {
            return !byCertificate.contains(bearer)
                    ? Reply.error(401, "Unsupported app only token")
                    : Reply.ok(Map.of(
                            "value",
                            members.keySet().stream()
                                    .map(group -> Map.of(
                                            "Id",
                                            group,
                                            "Users",
                                            members.get(group).stream()
                                                    .map(ScriptedSharePoint::siteUser)
                                                    .toList()))
                                    .toList()));
        }
        if (path.equals("/v1.0/sites/127.0.0.1:/sites/hr")) {
            return Reply.ok(Map.of("id", "host,site,web"));
        }
        if (path.equals("/v1.0/sites/host,site,web/drives")) {
            return list.apply(List.of(Map.of("id", "b!1", "name", "Documents")));
        }
        if (path.equals("/v1.0/groups")) {
            return Reply.ok(Map.of("value", List.of(Map.of("id", guid("group", 0)))));
        }
        if (path.matches("/v1.0/groups/[^/]+/members")) {
            return list.apply(members.keySet().stream()
                    .filter(group -> guid("group", group).equals(parts[3]))
                    .flatMap(group -> members.get(group).stream())
                    .map(member -> member.kind() == Kind.USER
                            ? Map.of(
                                    "@odata.type",
                                    "#microsoft.graph.user",
                                    "id",
                                    guid("user", member.who()),
                                    "mail",
                                    email(member.who()))
                            : Map.of("@odata.type", "#microsoft.graph.group", "id", guid("group", member.who())))
                    .toList());
        }
        if (path.equals("/v1.0/drives/b!1/root/delta")) {
            return delta(
                    path, query, String.valueOf(exchange.getRequestHeaders().getFirst("Prefer")));
        }
        File file = parts.length == 7 ? files.get(parts[5]) : null;
        if (file == null) {
            return Reply.error(404, "itemNotFound");
        }
        return path.endsWith("/content")
                ? new Reply(302, "", Map.of("Location", url() + "/download/" + file.id))
                : list.apply(sharesOf(file).stream()
                        .map(ScriptedSharePoint::permission)
                        .toList());
    }

    private Reply issue(Map<String, String> form) {
        if (!form.containsKey("client_assertion") && !"app-secret".equals(form.get("client_secret"))) {
            return new Reply(
                    401,
                    Map.of(
                            "error",
                            "invalid_client",
                            "error_description",
                            "AADSTS7000215: Invalid client secret provided."),
                    Map.of());
        }
        String jwt = new PlainJWT(new JWTClaimsSet.Builder()
                        .jwtID(UUID.randomUUID().toString())
                        .claim("roles", roles)
                        .build())
                .serialize();
        issued.put(jwt, token);
        if (form.containsKey("client_assertion")) {
            byCertificate.add(jwt);
        }
        return Reply.ok(Map.of("token_type", "Bearer", "expires_in", 3600, "access_token", jwt));
    }

    /** A changed item comes with the folders above it, and never with what lies in it. */
    private Reply delta(String path, Map<String, String> query, String prefer) {
        int since = Integer.parseInt(query.getOrDefault("token", "-1"));
        if (since >= 0 && since < oldestCursor) {
            return Reply.error(410, "resyncRequired");
        }
        List<String> changed = since < 0 ? List.of() : changes.subList(since, changes.size());
        Stream<String> ids = since < 0
                ? Stream.concat(Stream.of(ROOT), files.keySet().stream())
                : changed.stream()
                        .flatMap(id ->
                                files.containsKey(id) ? lineOf(files.get(id)).map(each -> each.id) : Stream.of(id));
        return Reply.ok(page(
                "value",
                ids.map(id -> item(id, changed.contains(id), prefer.contains("hierarchicalsharing")))
                        .toList(),
                query.get("skip"),
                next -> Map.of("@odata.nextLink", url() + path + "?token=" + since + "&skip=" + next),
                Map.of("@odata.deltaLink", url() + path + "?token=" + changes.size())));
    }

    private Map<String, Object> item(String id, boolean isChanged, boolean marksSharing) {
        File file = files.get(id);
        return file == null
                ? Map.of("id", id, "deleted", Map.of("state", "deleted"))
                : withoutNulls(Json.object(
                        "id",
                        id,
                        "name",
                        file.name,
                        file.isFolder ? "folder" : "file",
                        Map.of(),
                        "root",
                        id.equals(ROOT) ? Map.of() : null,
                        "parentReference",
                        id.equals(ROOT) ? Map.of() : Map.of("id", file.parent),
                        "cTag",
                        "c" + file.version,
                        "size",
                        file.text.length(),
                        "webUrl",
                        "https://example.sharepoint.com/" + id,
                        "lastModifiedDateTime",
                        "2026-03-01T09:00:00Z",
                        "shared",
                        marksSharing && file.shares != null ? Map.of() : null,
                        "@microsoft.graph.sharedChanged",
                        isChanged ? "True" : null));
    }

    private static Map<String, Object> withoutNulls(Map<String, Object> fields) {
        return Maps.filterValues(fields, Objects::nonNull);
    }

    private static Map<String, Object> siteUser(Share member) {
        return member.kind() == Kind.USER
                ? Map.of("LoginName", "i:0#.f|membership|" + email(member.who()), "Email", email(member.who()))
                : Map.of("LoginName", "c:0t.c|tenant|" + guid("group", member.who()), "Email", "");
    }

    private static Map<String, Object> permission(Share share) {
        Map<String, Object> user = Map.of("user", Map.of("id", guid("user", share.who()), "email", email(share.who())));
        List<String> read = List.of("read");
        return switch (share.kind()) {
            case USER ->
                Map.of("roles", List.of("write"), "grantedToV2", user, "expirationDateTime", "0001-01-01T00:00:00Z");
            case GROUP ->
                Map.of("roles", read, "grantedToV2", Map.of("group", Map.of("id", guid("group", share.who()))));
            case LOCAL_GROUP ->
                Map.of(
                        "roles",
                        List.of("owner"),
                        "grantedToV2",
                        Map.of("siteGroup", Map.of("id", String.valueOf(share.who()))));
            case STAFF ->
                Map.of(
                        "roles",
                        read,
                        "grantedToV2",
                        Map.of(
                                "siteUser",
                                Map.of("loginName", "c:0-.f|rolemanager|spo-grid-all-users/" + guid("tenant", 0))));
            case LINK_FOR_USER ->
                Map.of("roles", read, "link", Map.of("scope", "users"), "grantedToIdentitiesV2", List.of(user));
            case LINK_FOR_STAFF ->
                Map.of("roles", read, "link", Map.of("scope", "organization"), "grantedToIdentitiesV2", List.of(user));
            case EXPIRED -> Map.of("roles", read, "grantedToV2", user, "expirationDateTime", "2020-01-01T00:00:00Z");
            case NAME_ONLY -> Map.of("roles", List.of("sp.limited access"), "grantedToV2", user);
        };
    }
}
