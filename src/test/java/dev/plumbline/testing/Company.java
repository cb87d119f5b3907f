package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.kafka.Cluster;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.springframework.context.ConfigurableApplicationContext;

/** A server as a company runs it, with an OpenID Connect issuer, keys and groups. It quotes, and has no downloaded models. */
public final class Company implements AutoCloseable {
    public static final String ADMIN = "admin-0123456789abcdef";

    /** Confined to the tag "x", and in the group "b". */
    public static final String BOT = "bot-0123456789abcdef";

    public final MockOAuth2Server issuer = new MockOAuth2Server();
    public final Path corpus = Samples.folder();
    public final Path data = Samples.folder();
    public final Map<String, String> settings = new HashMap<>();
    public ConfigurableApplicationContext server;
    public Api api;
    public Topics topics;

    /** Each line is a setting under plumbline. */
    public Company(String lines) {
        issuer.start(InetAddress.getLoopbackAddress(), 0);
        ("""
                corpus.dir=%s
                data.dir=%s
                http.port=0
                kafka.port=0
                kafka.partitions=1
                kafka.groups=a
                models.enabled=false
                corpus.watch=100ms
                audit.sweep=500ms
                http.keys.admin.secret=%s
                http.keys.admin.roles=admin
                http.keys.bot.secret=%s
                http.keys.bot.tags=x
                http.keys.bot.groups=b
                oidc.issuer=%s
                oidc.client-id=plumbline
                oidc.client-secret=oidc-s3cret
                oidc.roles.review=reviewers
                oidc.roles.admin=admins
                """.formatted(corpus, data, ADMIN, BOT, issuer.issuerUrl("company")) + lines)
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> settings.put("plumbline." + pair[0], pair[1]));
        start();
    }

    private void start() {
        server = Server.start(settings);
        api = Api.of(server);
        topics = new Topics(server.getBean(Cluster.class).address(), ADMIN);
    }

    public void restart() {
        restart(() -> {});
    }

    /** The change is made while the server is stopped. */
    public void restart(Runnable change) {
        topics.close();
        server.close();
        change.run();
        start();
    }

    /** Its settings, for a command. */
    public List<String> flags() {
        return settings.entrySet().stream()
                .map(each -> "--" + each.getKey() + "=" + each.getValue())
                .toList();
    }

    /** The status with which the caller gets the file. */
    public int file(String token, String path) {
        return as(token, "GET", "/api/v1/files/" + path, "").statusCode();
    }

    /** Waits until the files of the corpus folder are indexed as they now are. */
    public void awaitFiles(String... paths) {
        await().atMost(Duration.ofMinutes(1)).until(() -> Stream.of(paths).allMatch(path -> file(ADMIN, path) == 200));
    }

    public String search(String token, String query) {
        return api.ok(as(token, "POST", "/api/v1/search", Map.of("query", query, "limit", 100)))
                .toString();
    }

    public JsonNode health(String part) {
        return Api.json(as(ADMIN, "GET", "/actuator/health", "")).at("/components/" + part + "/details");
    }

    /** What the issuer says of a person. */
    public static DefaultOAuth2TokenCallback claims(String name, String audience, long seconds, String... groups) {
        return new DefaultOAuth2TokenCallback(
                "company",
                "id-of-" + name,
                "JWT",
                List.of(audience),
                Map.of("preferred_username", name, "groups", List.of(groups)),
                seconds);
    }

    public String token(DefaultOAuth2TokenCallback claims) {
        return issuer.issueToken("company", "any", claims).serialize();
    }

    public String token(String name, String... groups) {
        return token(claims(name, "plumbline", 3600, groups));
    }

    public HttpResponse<String> as(String token, String method, String path, Object body) {
        return api.send(
                method,
                path,
                body instanceof String text ? text.getBytes(UTF_8) : Json.bytes(body),
                "Authorization",
                "Bearer " + token);
    }

    public JsonNode get(String token, String path) {
        return api.ok(as(token, "GET", path, ""));
    }

    public JsonNode ask(String token, Object request) {
        return api.ok(as(token, "POST", "/api/v1/ask", request));
    }

    public void put(String pathAndQuery, String text) {
        HttpResponse<String> reply = as(ADMIN, "PUT", "/api/v1/documents/" + pathAndQuery, text);
        assertThat(reply.statusCode()).as(reply.body()).isIn(200, 201);
    }

    public void regroup(String path, String... groups) {
        api.ok(as(ADMIN, "PATCH", "/api/v1/documents/" + path, Map.of("groups", groups)));
    }

    public JsonNode audit(String id) {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> get(ADMIN, "/api/v1/answers/" + id), answer -> answer.has("audit"))
                .get("audit");
    }

    public HttpResponse<String> mcp(String token, String tool, Map<String, ?> arguments) {
        return api.send(
                "POST",
                "/mcp",
                Json.bytes(Map.of(
                        "jsonrpc",
                        "2.0",
                        "id",
                        1,
                        "method",
                        "tools/call",
                        "params",
                        Map.of("name", tool, "arguments", arguments))),
                "Authorization",
                "Bearer " + token,
                "Content-Type",
                "application/json",
                "Accept",
                "application/json, text/event-stream");
    }

    @Override
    public void close() {
        topics.close();
        server.close();
        issuer.shutdown();
    }

    /** Returns the source's state once it has been synced anew, and its documents are indexed. */
    public JsonNode sync(String source) {
        String address = "/api/v1/sources/" + source;
        assertThat(as(ADMIN, "POST", address + "/sync", "").statusCode()).isEqualTo(202);
        JsonNode state = await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> get(ADMIN, address),
                        now -> now.get("state").asText().matches("synced|failed"));
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .until(() -> !get(ADMIN, "/api/v1/documents").toString().contains("\"indexing\""));
        return state;
    }
}
