package dev.plumbline.documents.connectors;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.llm.Reply;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Confluence with its permissions, in either edition. The root's shares are the space's, a folder is a page with children, and other shares are restrictions. */
final class ScriptedWiki extends ScriptedTenant {
    private static final int LICENSED = 0;
    private final boolean isCloud;

    ScriptedWiki(boolean isCloud) {
        this.isCloud = isCloud;
        IntStream.range(0, PEOPLE).forEach(person -> members.get(LICENSED).add(new Share(Kind.USER, person)));
        share(ROOT, new Share(Kind.GROUP, LICENSED));
    }

    @Override
    String settings(String name) {
        return """
                sources.NAME.type=confluence
                sources.NAME.url=%s/wiki
                sources.NAME.token=first
                sources.NAME.spaces=HR
                sources.NAME.permissions=source
                """.formatted(url()).replace("NAME", name);
    }

    /** Confluence has only users and groups. */
    private static List<Share> named(File file) {
        return requireNonNullElse(file.shares, List.<Share>of()).stream()
                .filter(share -> share.kind() == Kind.USER || share.kind() == Kind.GROUP)
                .distinct()
                .toList();
    }

    @Override
    boolean mayOpen(int person, File file) {
        return (!isCloud || admits(List.of(new Share(Kind.GROUP, LICENSED)), person))
                && lineOf(file)
                        .allMatch(each ->
                                (named(each).isEmpty() && !each.id.equals(ROOT)) || admits(named(each), person));
    }

    @Override
    Reply answer(String whole, Map<String, String> query, HttpExchange exchange) {
        String path = whole.replaceFirst("^/wiki", "");
        String[] parts = path.split("/", -1);
        String self = (path.startsWith("/api/v2") ? whole : path) + "?"
                + requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").replaceFirst("&cursor=.*", "");
        Function<Stream<?>, Reply> list = all -> Reply.ok(page(
                "results",
                all.toList(),
                query.get("cursor"),
                next -> Map.of("_links", Map.of("next", self + "&cursor=" + next)),
                Map.of()));
        List<Share> ofSpace = named(files.get(ROOT));
        if (path.equals("/rest/api/content/search")) {
            String cql = query.get("cql");
            return list.apply(files.values().stream()
                    .filter(file -> cql.equals("id=" + file.id) || cql.contains("type=page"))
                    .map(this::describe));
        }
        if (path.endsWith("/restriction/byOperation/read")) {
            return Reply.ok(restrictions(files.get(parts[4]), Integer.parseInt(query.get("start"))));
        }
        if (path.equals("/rest/api/user")) {
            return Reply.ok(Map.of("email", email(number(query.get(isCloud ? "accountId" : "key")))));
        }
        if (path.matches("/rest/api/group/[^/]+/" + (isCloud ? "membersByGroupId" : "member"))) {
            return list.apply(IntStream.range(0, PEOPLE)
                    .filter(person -> admits(List.of(new Share(Kind.GROUP, number(parts[4]))), person))
                    .mapToObj(person -> who(new Share(Kind.USER, person))));
        }
        if (!isCloud) {
            return !path.equals("/rest/api/space/HR/permissions")
                    ? Reply.error(404, "no such call")
                    : Reply.ok(Stream.concat(
                                    ofSpace.stream()
                                            .map(share -> Map.of(
                                                    "operation",
                                                    Map.of("operationKey", "read", "targetType", "space"),
                                                    "subject",
                                                    who(share))),
                                    Stream.of(Map.of(
                                            "operation",
                                            Map.of("operationKey", "create", "targetType", "comment"),
                                            "subject",
                                            Map.of("type", "anonymous"))))
                            .toList());
        }
        Map<String, String> read = Map.of("key", "read", "targetType", "space");
        return switch (path) {
            case "/rest/api/group" ->
                list.apply(Stream.of(who(new Share(Kind.GROUP, LICENSED)))
                        .filter(group -> query.get("accessType").equals("user")));
            case "/api/v2/spaces" -> list.apply(Stream.of(Map.of("id", "7")));
            case "/api/v2/spaces/7/permissions" ->
                list.apply(ofSpace.stream()
                        .map(share -> Map.of(
                                "operation",
                                read,
                                "principal",
                                share.kind() == Kind.USER
                                        ? Map.of("type", "user", "id", idOf(share))
                                        : Map.of("type", "role", "id", "viewer"))));
            case "/api/v2/spaces/7/role-assignments" ->
                list.apply(ofSpace.stream()
                        .filter(share -> share.kind() == Kind.GROUP)
                        .map(share ->
                                Map.of("principal", Map.of("principalType", "GROUP", "principalId", idOf(share)))));
            default -> Reply.error(404, "no such call");
        };
    }

    private static int number(String id) {
        return Integer.parseInt(id.replaceAll("\\D", ""));
    }

    private static String idOf(Share share) {
        return (share.kind() == Kind.USER ? "User:" : "Team ") + share.who();
    }

    private Map<String, String> who(Share share) {
        return share.kind() == Kind.USER
                ? Map.of("type", "user", isCloud ? "accountId" : "userKey", idOf(share))
                : Map.of("type", "group", isCloud ? "id" : "name", idOf(share));
    }

    private Map<String, Object> restrictions(File file, int start) {
        Function<Kind, Object> of = kind -> Map.of(
                "limit",
                1,
                "results",
                named(file).stream()
                        .filter(share -> share.kind() == kind && !file.id.equals(ROOT))
                        .skip(start)
                        .limit(1)
                        .map(this::who)
                        .toList());
        return Map.of("restrictions", Map.of("user", of.apply(Kind.USER), "group", of.apply(Kind.GROUP)));
    }

    private Map<String, Object> describe(File file) {
        Map<String, String> body = Map.of("value", "<p>" + file.text + "</p>");
        return Map.of(
                "id",
                file.id,
                "title",
                file.name,
                "version",
                Map.of("number", file.version),
                "ancestors",
                lineOf(file).skip(1).map(above -> Map.of("id", above.id)).toList(),
                "restrictions",
                Map.of("read", restrictions(file, 0)),
                "body",
                Map.of("storage", body, "export_view", body),
                "_links",
                Map.of("webui", "/pages/" + file.id));
    }
}
