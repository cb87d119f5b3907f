package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.LoopbackServer;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;

/** A company's files, people and groups behind a scripted API. Lists come two entries at a time, and each subclass knows who may open what. */
abstract class ScriptedTenant implements AutoCloseable {
    static final String ROOT = "root";
    static final int PEOPLE = 4;
    static final int GROUPS = 4;

    enum Kind {
        USER,
        GROUP,
        LOCAL_GROUP,
        STAFF,
        LINK_FOR_USER,
        LINK_FOR_STAFF,
        EXPIRED,
        NAME_ONLY
    }

    record Share(Kind kind, int who) {}

    static final class File {
        final String id;
        final boolean isFolder;
        String parent;
        String name;
        String text = "";
        int version = 1;

        /** Null if it has none of its own. */
        List<Share> shares;

        File(String id, String parent, boolean isFolder) {
            this.id = id;
            this.parent = parent;
            this.isFolder = isFolder;
            this.name = isFolder ? id : id + ".txt";
        }
    }

    record Reply(int status, Object body, Map<String, String> headers) {
        static Reply ok(Object body) {
            return new Reply(200, body, Map.of());
        }

        static Reply error(int status, String reason) {
            return new Reply(
                    status,
                    Map.of("error", Map.of("message", reason, "errors", List.of(Map.of("reason", reason)))),
                    Map.of());
        }
    }

    final Map<String, File> files = new ConcurrentSkipListMap<>();

    /** The direct members of each group: users, and other groups. */
    final Map<Integer, Set<Share>> members = new ConcurrentHashMap<>();

    final List<String> changes = new CopyOnWriteArrayList<>();
    final List<String> calls = new CopyOnWriteArrayList<>();
    final AtomicInteger throttled = new AtomicInteger();

    /** The status for the calls whose path and query match. */
    final Map<String, Integer> faults = new ConcurrentHashMap<>();

    volatile String token = "first";
    volatile int oldestCursor;
    private final LoopbackServer server = new LoopbackServer(this::handle);

    ScriptedTenant() {
        add(ROOT, "", true).shares = List.of(new Share(Kind.STAFF, 0));
        IntStream.range(0, GROUPS).forEach(group -> members.put(group, ConcurrentHashMap.newKeySet()));
    }

    abstract String settings(String name);

    abstract boolean mayOpen(int person, File file);

    abstract Reply answer(String path, Map<String, String> query, HttpExchange exchange) throws IOException;

    static String email(int person) {
        return "person" + person + "@example.org";
    }

    static String guid(String kind, int number) {
        return UUID.nameUUIDFromBytes((kind + number).getBytes(UTF_8)).toString();
    }

    /** The last person is a guest who has been given the role to ask. */
    static boolean isStaff(int person) {
        return person < PEOPLE - 1;
    }

    static String tokenOf(Company company, int person) {
        return company.token(new DefaultOAuth2TokenCallback(
                "company",
                "id-" + person,
                "JWT",
                List.of("plumbline"),
                Map.of(
                        "oid",
                        guid("user", person),
                        "email",
                        email(person),
                        "email_verified",
                        true,
                        "acct",
                        isStaff(person) ? 0 : 1,
                        "groups",
                        List.of("plumbline.ask")),
                3600));
    }

    String url() {
        return server.url();
    }

    final File add(String id, String parent, boolean isFolder) {
        File file = new File(id, parent, isFolder);
        files.put(id, file);
        changes.add(id);
        return file;
    }

    File write(String id, String parent, String text) {
        File file = add(id, parent, false);
        file.text = text;
        return file;
    }

    void change(String id, Consumer<File> change) {
        change.accept(files.get(id));
        changes.add(id);
    }

    void share(String id, Share... shares) {
        change(id, file -> file.shares = List.of(shares));
    }

    /** The feed names the folder alone. */
    void delete(String id) {
        files.values().stream()
                .filter(file -> lineOf(file).anyMatch(above -> above.id.equals(id)))
                .toList()
                .forEach(file -> files.remove(file.id));
        changes.add(id);
    }

    /** The file, and the folders above it. */
    Stream<File> lineOf(File file) {
        return Stream.iterate(file, Objects::nonNull, each -> files.get(each.parent));
    }

    boolean admits(List<Share> shares, int person) {
        return shares.stream().anyMatch(share -> switch (share.kind()) {
            case USER, LINK_FOR_USER -> share.who() == person;
            case GROUP, LOCAL_GROUP -> isIn(share.who(), person, new HashSet<>());
            case STAFF -> isStaff(person);
            case LINK_FOR_STAFF, EXPIRED, NAME_ONLY -> false;
        });
    }

    private boolean isIn(int group, int person, Set<Integer> seen) {
        return seen.add(group)
                && members.get(group).stream()
                        .anyMatch(member ->
                                member.kind() == Kind.USER ? member.who() == person : isIn(member.who(), person, seen));
    }

    /** {@code next} is given the start of the next page, if there is one, and returns the fields that lead there. */
    static Map<String, Object> page(
            String field, List<?> all, String start, Function<Integer, Map<String, ?>> next, Map<String, ?> last) {
        int from = start == null ? 0 : Integer.parseInt(start);
        Map<String, Object> page = new HashMap<>(from + 2 < all.size() ? next.apply(from + 2) : last);
        page.put(field, all.subList(from, Math.min(all.size(), from + 2)));
        return page;
    }

    boolean hasToken(HttpExchange exchange) {
        return ("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    }

    Reply throttle() {
        return new Reply(429, Map.of(), Map.of("Retry-After", "0"));
    }

    static Map<String, String> form(String encoded) {
        return Stream.of(requireNonNullElse(encoded, "a=b").split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, second) -> second));
    }

    private void handle(HttpExchange exchange) throws IOException {
        String address = exchange.getRequestURI().toString();
        calls.add(address);
        Reply reply = faults.entrySet().stream()
                .filter(fault -> address.matches(fault.getKey()))
                .findFirst()
                .map(fault -> Reply.error(fault.getValue(), "scripted fault"))
                .orElse(null);
        if (reply == null) {
            reply = !address.endsWith("token") && throttled.getAndUpdate(left -> Math.max(0, left - 1)) > 0
                    ? throttle()
                    : answer(
                            exchange.getRequestURI().getPath(),
                            form(exchange.getRequestURI().getRawQuery()),
                            exchange);
        }
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders()
                .set("Content-Type", reply.body() instanceof String ? "text/plain" : "application/json");
        LoopbackServer.send(
                exchange,
                reply.status(),
                reply.body() instanceof String text
                        ? text.getBytes(UTF_8)
                        : reply.body() instanceof byte[] bytes ? bytes : Json.bytes(reply.body()));
    }

    @Override
    public void close() {
        server.close();
    }
}
