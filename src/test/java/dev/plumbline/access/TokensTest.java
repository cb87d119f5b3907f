package dev.plumbline.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Topics;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tokens as each issuer shapes them, sessions, and the embedded broker's login, against a real issuer. */
class TokensTest {
    private static Company company;

    @BeforeAll
    static void start() {
        company = new Company("oidc.recheck=1s\noidc.audience=plumbline,api://plumbline");
        company.put("bonus.md?groups=payroll", "The yearly bonus is 900 euros.");
    }

    @AfterAll
    static void stop() {
        company.close();
    }

    private static String signed(String claims) {
        Map<String, Object> all = new HashMap<>(Map.of(
                "sub",
                "s1",
                "aud",
                "plumbline",
                "iss",
                company.issuer.issuerUrl("company").toString()));
        Fields.tree(claims.replace('\'', '"'))
                .properties()
                .forEach(claim -> all.put(claim.getKey(), Json.MAPPER.convertValue(claim.getValue(), Object.class)));
        return company.issuer.anyToken(company.issuer.issuerUrl("company"), all).serialize();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Keycloak's access token | {'typ': 'Bearer', 'azp': 'plumbline', 'nonce': 'n', 'preferred_username': 'a'}  | 200
            Entra's access token    | {'azp': 'plumbline', 'scp': 'ask', 'oid': 'o1', 'tid': 't1'}                    | 200
            Okta's access token     | {'aud': 'api://plumbline', 'cid': 'app', 'scp': ['openid'], 'uid': 'u1'}        | 200
            Keycloak's ID token     | {'typ': 'ID', 'azp': 'plumbline', 'preferred_username': 'a'}                    | 401 ID token
            Entra's ID token        | {'oid': 'o1', 'tid': 't1', 'preferred_username': 'a'}                           | 401 ID token
            Google's ID token       | {'azp': 'plumbline', 'email': 'a@example.org'}                                  | 401 ID token
            An ID token for others  | {'azp': 'mobile', 'at_hash': 'h', 'email': 'a@example.org'}                     | 401 ID token
            Entra's application     | {'azp': 'other', 'oid': 's1', 'tid': 't1'}                                      | 403 no person
            Okta's application      | {'cid': 's1', 'scp': ['read']}                                                  | 403 no person
            Keycloak's application  | {'typ': 'Bearer', 'azp': 'job', 'preferred_username': 'service-account-job'}    | 403 no person
            A bare token            | {'azp': 'other', 'scope': 'read', 'roles': ['Mail.Read']}                       | 403 no person
            An application's role   | {'azp': 'other', 'idtyp': 'app', 'roles': ['plumbline.ask']}                    | 200
            An application's group  | {'client_id': 's1', 'groups': ['admins']}                                       | 200
            Entra's guest           | {'scp': 'ask', 'tid': 't1', 'idp': 'https://sts.windows.net/t2/'}               | 403 guest
            A marked guest          | {'scp': 'ask', 'acct': 1, 'groups': ['payroll']}                                | 403 guest
            An invited guest        | {'scp': 'ask', 'acct': 1, 'groups': ['plumbline.ask']}                          | 200
            Too many groups         | {'scp': 'ask', '_claim_names': {'groups': 'src1'}}                              | 403 more groups
            """)
    void onlyAnAccessTokenOfAMemberOrOfSomeoneWithARoleIsTaken(String kind, String claims, String outcome) {
        HttpResponse<String> reply = company.as(signed(claims), "GET", "/v1/models", "");
        assertThat(reply.statusCode() + " " + reply.body())
                .as(kind)
                .startsWith(outcome.substring(0, 3))
                .contains(outcome.substring(3).strip());
    }

    @Test
    @Tag("slow")
    void anAccountWithoutTheRequiredClaimIsRefused() {
        company.settings.put("plumbline.oidc.require.hd", "example.org,example.com");
        company.restart();
        try {
            assertThat(Stream.of("'hd': 'Example.com'", "'hd': 'rival.example'", "'name': 'No domain'")
                            .map(claim -> company.as(signed("{'scp': 'ask', " + claim + "}"), "GET", "/v1/models", "")
                                    .statusCode()))
                    .containsExactly(200, 403, 403);
            assertThat(signIn("no-domain", List.of()).statusCode()).isEqualTo(403);
        } finally {
            company.settings.remove("plumbline.oidc.require.hd");
            company.restart();
        }
    }

    private static String cookie(HttpResponse<String> reply) {
        return reply.headers().firstValue("Set-Cookie").orElseThrow().replaceFirst(";.*", "");
    }

    private static HttpResponse<String> signIn(String name, List<String> groups) {
        company.issuer.enqueueCallback(new DefaultOAuth2TokenCallback(
                "company", name, "JWT", List.of("plumbline"), Map.of("name", name, "groups", groups), 3600));
        HttpResponse<String> start = company.api.get("/oauth2/authorization/oidc");
        String back = new Api("")
                .get(start.headers().firstValue("Location").orElseThrow())
                .headers()
                .firstValue("Location")
                .orElseThrow();
        return new Api("").send("GET", back, new byte[0], "Cookie", cookie(start));
    }

    @Test
    void aSessionLosesAGroupThatTheIssuerTakesAway() {
        List<String> groups = new CopyOnWriteArrayList<>(List.of("payroll", "office"));
        String session = cookie(signIn("a-clerk", groups));
        Function<String, Integer> status = path ->
                company.api.send("GET", path, new byte[0], "Cookie", session).statusCode();
        await().during(Duration.ofMillis(1500)).until(() -> status.apply("/api/v1/files/bonus.md") == 200);

        groups.remove("payroll");

        await().until(() -> status.apply("/api/v1/files/bonus.md") == 404);
        assertThat(status.apply("/v1/models")).isEqualTo(200);
    }

    @Test
    void anAgentIsToldWhichScopesToAskFor() {
        assertThat(company.mcp("none", "ask", Map.of())
                        .headers()
                        .firstValue("WWW-Authenticate")
                        .orElseThrow())
                .endsWith(", scope=\"openid profile email\"");
        assertThat(company.api
                        .ok(company.api.get("/.well-known/oauth-protected-resource/mcp"))
                        .get("scopes_supported"))
                .map(JsonNode::asText)
                .containsExactly("openid", "profile", "email");
    }

    private static Set<String> topicsFor(Map<String, Object> login) throws Exception {
        Map<String, Object> config = new HashMap<>(login);
        config.putAll(Map.of(
                "bootstrap.servers",
                company.server.getBean(Cluster.class).address(),
                "default.api.timeout.ms",
                2000,
                "request.timeout.ms",
                2000));
        try (Admin client = Admin.create(config)) {
            return client.listTopics().names().get();
        }
    }

    @Test
    void theEmbeddedBrokerTakesOnlyAnAdministratorsKey() throws Exception {
        assertThatThrownBy(() -> topicsFor(Map.of())).hasMessageContaining("Timed out");
        assertThatThrownBy(() -> topicsFor(Topics.login(Company.BOT))).hasMessageContaining("Authentication failed");
        assertThat(topicsFor(Topics.login(Company.ADMIN))).contains("plumbline.audit");

        company.audit(
                company.ask(Company.ADMIN, "Is the broker closed?").get("id").asText());
        List<String> audit = List.of("audit", "--from-beginning", "--limit=1", "--server", company.api.url());
        assertThat(Command.run(audit, "--key", Company.ADMIN).exited(0).out()).contains("Is the broker closed?");
        assertThat(Command.run(audit).exited(2).err()).contains("asks for a login", "--key");
    }

    @Test
    void theKeyInTheSettingsGoesToNoOtherServer() {
        List<String> audit = List.of(
                "audit",
                "--no-follow",
                "--plumbline.http.keys.ops.roles=admin",
                "--plumbline.http.keys.ops.secret=" + Company.ADMIN);
        Command.run(audit, "--server", company.api.url()).exited(0);

        // The same server, under an address that is not plainly this machine's.
        assertThat(Command.run(audit, "--server", company.api.url().replace("127.0.0.1", "[::ffff:127.0.0.1]"))
                        .exited(2)
                        .err())
                .contains("asks for a login");
    }
}
