package dev.plumbline.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class PersonTest {
    private static OidcSettings settings(String... pairs) {
        Map<String, String> all =
                new HashMap<>(Map.of("plumbline.oidc.issuer", "http://127.0.0.1:1", "plumbline.oidc.client-id", "app"));
        Stream.of(pairs).map(pair -> pair.split("=", 2)).forEach(pair -> all.put("plumbline.oidc." + pair[0], pair[1]));
        return OidcSettings.read(new Binder(new MapConfigurationPropertySource(all)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            groups                     | [hr, it]
            team                       | [sales]
            realm_access.roles         | [board]
            https://example.org/groups | [legal]
            absent.too                 | []
            """)
    void groupsAreReadFromTheClaimThatIsNamed(String claim, String groups) {
        Map<String, Object> claims = Map.of(
                "sub",
                "1",
                "groups",
                List.of("IT", "hr"),
                "name",
                "A person",
                "team",
                "Sales",
                "realm_access",
                Map.of("roles", List.of("board")),
                "https://example.org/groups",
                List.of("legal"));
        assertThat(Person.of(claims, settings("groups-claim=" + claim)).groups())
                .hasToString(groups);
    }

    @Test
    void onceAskIsListedOthersHaveNoRole() {
        OidcSettings settings = settings("roles.ask=Staff,contractors");
        assertThat(new Person("1", "a", List.of("staff"), true, null, null)
                        .principal(settings)
                        .roles())
                .containsExactly(Access.ASK);
        assertThat(new Person("2", "b", List.of("guests"), true, null, null)
                        .principal(settings)
                        .roles())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "issuer=, issuer is missing",
        "issuer=login.example.org, must be a URL",
        "client-id=, Set plumbline.oidc.client-id",
        "url=https://example.org/ask, with no path",
        "issuer=https://accounts.google.com, require.hd"
    })
    void aSettingThatCannotWorkIsRefused(String setting, String message) {
        assertThatThrownBy(() -> settings(setting)).hasMessageContaining(message);
    }

    @Test
    void anIssuerThatFailsIsAnOutageAndNoRefusal() {
        try (LoopbackServer broken = new LoopbackServer(exchange -> LoopbackServer.send(exchange, 500, new byte[0]))) {
            assertThatThrownBy(() -> new Issuer(settings("issuer=" + broken.url()), Samples.HTTP).verify("a.b.c"))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.isOutage()).isTrue())
                    .hasMessageContaining("plumbline.oidc.issuer");
        }
    }

    @Test
    @Timeout(60)
    @Tag("slow")
    void anIssuerWhoseKeysHangIsAnOutage() {
        AtomicBoolean hangs = new AtomicBoolean();
        try (LoopbackServer issuer = new LoopbackServer(exchange -> {
            String self = "http://" + exchange.getRequestHeaders().getFirst("Host");
            if (exchange.getRequestURI().getPath().equals("/keys")) {
                hangs.set(true);
                Threads.pause(Duration.ofMinutes(2));
            }
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            LoopbackServer.send(exchange, 200, Json.bytes(Map.of("issuer", self, "jwks_uri", self + "/keys")));
        })) {
            assertThatThrownBy(() -> new Issuer(settings("issuer=" + issuer.url()), Samples.HTTP).verify("a.b.c"))
                    .hasMessageContaining("timed out");
            assertThat(hangs).isTrue();
        }
    }
}
