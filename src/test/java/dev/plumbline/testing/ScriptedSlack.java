package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;

/** Slack's Web API and Socket Mode. It keeps what the bot posts, and sends each event on the socket that it is told to. */
public final class ScriptedSlack implements AutoCloseable {
    public static final String BOT = "UBOT";

    public record Call(String method, Map<String, String> form) {
        public String all() {
            return form.get("text") + form.get("blocks");
        }
    }

    /** By id, the fields that users.info gives beside the id and the workspace. */
    public final Map<String, Map<String, Object>> users = new ConcurrentHashMap<>(Map.of(BOT, Map.of("is_bot", true)));

    public final Map<String, List<String>> channels = new ConcurrentHashMap<>();
    public final List<Call> posted = new CopyOnWriteArrayList<>();
    public final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    public final List<WebSocket> sockets = new CopyOnWriteArrayList<>();
    public final AtomicInteger throttled = new AtomicInteger();
    public volatile String scopes =
            "app_mentions:read,chat:write,im:history,users:read,users:read.email,channels:read,groups:read";
    private final AtomicInteger counter = new AtomicInteger();
    private final CountDownLatch started = new CountDownLatch(1);

    private final WebSocketServer socketServer =
            new WebSocketServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1) {
                @Override
                public void onOpen(WebSocket socket, ClientHandshake handshake) {
                    socket.send("{\"type\": \"hello\"}");
                    sockets.add(socket);
                }

                @Override
                public void onClose(WebSocket socket, int code, String reason, boolean byClient) {
                    sockets.remove(socket);
                }

                @Override
                public void onMessage(WebSocket socket, String text) {
                    acknowledged.add(Fields.tree(text).path("envelope_id").asText());
                }

                @Override
                public void onError(WebSocket socket, Exception failure) {}

                @Override
                public void onStart() {
                    started.countDown();
                }
            };

    private final LoopbackServer api = new LoopbackServer(this::handle);

    public ScriptedSlack() {
        socketServer.setDaemon(true);
        socketServer.start();
        await().until(() -> started.getCount() == 0);
    }

    /** Lines of settings under plumbline. */
    public String settings() {
        return "slack.app-token=xapp-1\nslack.bot-token=xoxb-1\nslack.url=" + api.url() + "/api\n";
    }

    public void addUser(String id, String email) {
        users.put(id, Map.of("profile", Map.of("email", email)));
    }

    /** An event's fields, for a new message. A channel whose id starts with D is a direct one. */
    public Map<String, Object> message(String channel, String user, String text) {
        boolean isDirect = channel.startsWith("D");
        return new HashMap<>(Map.of(
                "type",
                isDirect ? "message" : "app_mention",
                "channel",
                channel,
                "user",
                user,
                "text",
                isDirect ? text : "<@" + BOT + "> " + text,
                "ts",
                "1798000000." + counter.incrementAndGet()));
    }

    /** Returns once it is acknowledged. */
    public void send(int socket, String type, Map<String, ?> payload) {
        String id = "envelope-" + counter.incrementAndGet();
        await().atMost(Duration.ofMinutes(1)).until(() -> sockets.size() > socket);
        sockets.get(socket)
                .send(Json.write(Map.of(
                        "type", type, "envelope_id", id, "payload", payload, "accepts_response_payload", false)));
        await().pollInterval(Duration.ofMillis(10)).until(() -> acknowledged.contains(id));
    }

    /** Sends the event, and returns what the bot posts next. */
    public Call reply(Map<String, Object> event) {
        return after(() -> send(0, "events_api", Map.of("event", event)));
    }

    public Call after(Runnable cause) {
        int before = posted.size();
        cause.run();
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> posted.size() > before);
        return posted.get(before);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestURI().getPath().replace("/api/", "");
        Map<String, String> form = Stream.of(
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, second) -> second));
        if (method.startsWith("chat.") && throttled.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            exchange.getResponseHeaders().set("Retry-After", "1");
            LoopbackServer.send(exchange, 429, "{\"ok\": false, \"error\": \"ratelimited\"}".getBytes(UTF_8));
            return;
        }
        boolean isKnown = (method.startsWith("apps.") ? "Bearer xapp-1" : "Bearer xoxb-1")
                .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        Map<String, Object> reply = new HashMap<>(isKnown ? answer(method, form) : Map.of("error", "invalid_auth"));
        reply.put("ok", isKnown);
        exchange.getResponseHeaders().set("X-OAuth-Scopes", scopes);
        LoopbackServer.send(exchange, 200, Json.bytes(reply));
    }

    private Map<String, ?> answer(String method, Map<String, String> form) {
        return switch (method) {
            case "apps.connections.open" -> Map.of("url", "ws://127.0.0.1:" + socketServer.getPort() + "/link");
            case "auth.test" -> Map.of("user_id", BOT, "user", "plumbline", "team_id", "T1", "team", "Example");
            case "users.info" -> Map.of("user", user(form.get("user")));
            case "users.list" ->
                page(users.keySet().stream().sorted().map(this::user).toList(), form);
            case "conversations.members" -> page(channels.get(form.get("channel")), form);
            default -> {
                posted.add(new Call(method, form));
                yield Map.of("ts", "1799000000." + posted.size());
            }
        };
    }

    private static Map<String, ?> page(List<?> members, Map<String, String> form) {
        int at = Integer.parseInt("0" + form.getOrDefault("cursor", ""));
        return Map.of(
                "members",
                members.subList(at, at + 1),
                "response_metadata",
                Map.of("next_cursor", at + 1 < members.size() ? String.valueOf(at + 1) : ""));
    }

    private Map<String, Object> user(String id) {
        Map<String, Object> user = new HashMap<>(Map.of("id", id, "team_id", "T1"));
        user.putAll(users.get(id));
        return user;
    }

    @Override
    public void close() throws InterruptedException {
        socketServer.stop();
        api.close();
    }
}
