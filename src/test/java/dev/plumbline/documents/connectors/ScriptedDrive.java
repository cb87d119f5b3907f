package dev.plumbline.documents.connectors;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Json;
import dev.plumbline.llm.Reply;
import dev.plumbline.testing.Samples;
import java.io.File;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Google's token endpoint, one shared drive, and the Directory's groups. Shares add up, except below a folder that gives someone its name alone. */
final class ScriptedDrive extends ScriptedTenant {
    /** By a file's id, what it is exported as; and the ids of those that are too large for the API's export. */
    final Map<String, byte[]> exports = new ConcurrentHashMap<>();

    final Set<String> large = ConcurrentHashMap.newKeySet();
    volatile boolean isIncomplete;
    volatile String sharesEnd = "2020-01-01T00:00:00.000Z";

    @Override
    String settings(String name) {
        Path key = Samples.folder().resolve("key.json");
        try {
            String pem = Base64.getMimeEncoder()
                    .encodeToString(KeyPairGenerator.getInstance("RSA")
                            .generateKeyPair()
                            .getPrivate()
                            .getEncoded());
            Samples.write(
                    key,
                    Json.write(Map.of(
                            "type",
                            "service_account",
                            "client_id",
                            "1",
                            "client_email",
                            "reader@example.iam.gserviceaccount.com",
                            "private_key_id",
                            "1",
                            "private_key",
                            "-----BEGIN PRIVATE KEY-----\n" + pem + "\n-----END PRIVATE KEY-----\n",
                            "token_uri",
                            url() + "/token")));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        return """
                sources.NAME.type=drive
                sources.NAME.url=https://drive.google.com/drive/u/0/folders/root?usp=sharing
                sources.NAME.endpoint=%s
                sources.NAME.key=%s
                """.formatted(url(), key).replace("NAME", name);
    }

    private static boolean isLimited(File file) {
        return file.isFolder
                && file.shares != null
                && file.shares.stream().anyMatch(share -> share.kind() == Kind.NAME_ONLY);
    }

    private List<Share> sharesOf(File file) {
        List<Share> all = new ArrayList<>(requireNonNullElse(file.shares, List.of()));
        if (!isLimited(file) && !file.id.equals(ROOT)) {
            all.addAll(sharesOf(files.get(file.parent)));
        }
        return all;
    }

    @Override
    boolean mayOpen(int person, File file) {
        return admits(sharesOf(file), person);
    }

    @Override
    Reply throttle() {
        return Reply.error(403, "userRateLimitExceeded");
    }

    @Override
    Reply answer(String path, Map<String, String> query, HttpExchange exchange) {
        if (path.equals("/token")) {
            return Reply.ok(Map.of("access_token", token, "expires_in", 3600, "token_type", "Bearer"));
        }
        if (!hasToken(exchange)) {
            return Reply.error(401, "authError");
        }
        BiFunction<String, List<?>, Map<String, Object>> list = (field, all) -> page(
                field, all, query.get("pageToken"), next -> Map.of("nextPageToken", String.valueOf(next)), Map.of());
        String[] parts = path.split("/", -1);
        if (path.startsWith("/admin/directory/v1/groups/")) {
            return Reply.ok(list.apply(
                    "members",
                    members.get(Integer.parseInt(parts[5].replaceAll("\\D", ""))).stream()
                            .map(member -> Map.of(
                                    "type",
                                    member.kind().name(),
                                    "email",
                                    member.kind() == Kind.USER ? email(member.who()) : groupAddress(member.who()),
                                    "status",
                                    "ACTIVE"))
                            .toList()));
        }
        if (path.startsWith("/export/")) {
            return Reply.ok(exports.get(parts[2]));
        }
        if (path.equals("/drive/v3/drives")) {
            return Reply.ok(list.apply(
                    "drives",
                    List.of(Map.of("id", "other", "name", "Other"), Map.of("id", ROOT, "name", "Documents"))));
        }
        if (!path.endsWith("/export") && !"true".equals(query.get("supportsAllDrives"))) {
            return Reply.error(404, "notFound");
        }
        if (path.equals("/drive/v3/changes/startPageToken")) {
            return Reply.ok(Map.of("startPageToken", String.valueOf(changes.size())));
        }
        if (path.equals("/drive/v3/changes")) {
            return Integer.parseInt(query.get("pageToken")) < oldestCursor
                    ? Reply.error(404, "pageToken")
                    : Reply.ok(page(
                            "changes",
                            changes.stream().map(this::change).toList(),
                            query.get("pageToken"),
                            next -> Map.of("nextPageToken", String.valueOf(next)),
                            Map.of("newStartPageToken", String.valueOf(changes.size()))));
        }
        if (path.equals("/drive/v3/files")) {
            Map<String, Object> page = list.apply(
                    "files",
                    files.values().stream()
                            .filter(file -> !file.id.equals(ROOT)
                                    && (!query.get("q").contains("parents")
                                            || query.get("q").contains("'" + file.parent + "'")))
                            .map(this::describe)
                            .toList());
            page.put("incompleteSearch", isIncomplete);
            return Reply.ok(page);
        }
        File file = files.get(parts[4]);
        if (file == null) {
            return Reply.error(404, "notFound");
        }
        if (path.endsWith("/permissions")) {
            return Reply.ok(list.apply(
                    "permissions", sharesOf(file).stream().map(this::permission).toList()));
        }
        if (path.endsWith("/export")) {
            return large.contains(file.id)
                    ? Reply.error(403, "exportSizeLimitExceeded")
                    : Reply.ok(exports.get(file.id));
        }
        return query.containsKey("alt")
                ? Reply.ok(file.text)
                : Reply.ok(Map.of(
                        "exportLinks",
                        Map.of(
                                "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
                                url() + "/export/" + file.id)));
    }

    private Map<String, Object> change(String id) {
        return id.equals(ROOT)
                ? Map.of("changeType", "drive", "driveId", id)
                : files.containsKey(id)
                        ? Map.of("changeType", "file", "fileId", id, "removed", false, "file", describe(files.get(id)))
                        : Map.of("changeType", "file", "fileId", id, "removed", true);
    }

    private Map<String, Object> describe(File file) {
        return Map.of(
                "id",
                file.id,
                "name",
                file.name,
                "parents",
                List.of(file.parent),
                "webViewLink",
                "https://drive.google.com/file/d/" + file.id,
                "mimeType",
                file.isFolder
                        ? "application/vnd.google-apps.folder"
                        : exports.containsKey(file.id) ? "application/vnd.google-apps.document" : "text/plain",
                "modifiedTime",
                Instant.parse("2026-03-01T09:00:00Z").plusSeconds(file.version).toString(),
                "hasAugmentedPermissions",
                file.shares != null,
                "inheritedPermissionsDisabled",
                isLimited(file));
    }

    private static String groupAddress(int group) {
        return "Group" + group + "@example.org";
    }

    private Map<String, Object> permission(Share share) {
        return switch (share.kind()) {
            case USER, LINK_FOR_USER -> Map.of("type", "user", "emailAddress", email(share.who()));
            case GROUP, LOCAL_GROUP -> Map.of("type", "group", "emailAddress", groupAddress(share.who()));
            case STAFF -> Map.of("type", "domain", "domain", "example.org", "allowFileDiscovery", true);
            case LINK_FOR_STAFF ->
                share.who() % 2 == 0
                        ? Map.of("type", "domain", "domain", "example.org", "allowFileDiscovery", false)
                        : Map.of("type", "anyone", "allowFileDiscovery", false);
            case EXPIRED -> Map.of("type", "user", "emailAddress", email(share.who()), "expirationTime", sharesEnd);
            case NAME_ONLY -> Map.of("type", "user", "emailAddress", email(share.who()), "view", "metadata");
        };
    }
}
