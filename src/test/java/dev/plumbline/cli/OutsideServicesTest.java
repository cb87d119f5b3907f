package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.testing.Command;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.ByteArrayInputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;

/** What {@code doctor} sees of outside services. Their names do not exist, so only the proxy can answer for them. */
class OutsideServicesTest {
    private static final List<String> FLAGS =
            List.of("--plumbline.http.port=0", "--plumbline.kafka.port=0", "--plumbline.models.enabled=false");

    @Test
    void sourcesAndTheIssuerAreReachedThroughTheProxyWithItsPassword() throws Exception {
        Set<String> hosts = ConcurrentHashMap.newKeySet();
        try (LoopbackServer proxy = new LoopbackServer(exchange -> {
            if (("Basic " + Base64.getEncoder().encodeToString("ann:hush".getBytes(UTF_8)))
                    .equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"))) {
                hosts.add(exchange.getRequestURI().getHost());
                LoopbackServer.send(exchange, 404, new byte[0]);
            } else {
                exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=\"proxy\"");
                LoopbackServer.send(exchange, 407, new byte[0]);
            }
        })) {
            doctor(
                    Map.of("http_proxy", proxy.url().replace("//", "//ann:hush@"), "no_proxy", "none"),
                    "sources.code.type=git",
                    "sources.code.url=http://git.invalid/a.git",
                    "sources.help.type=site",
                    "sources.help.url=http://help.invalid/",
                    "sources.wiki.type=confluence",
                    "sources.wiki.url=http://wiki.invalid",
                    "sources.wiki.spaces=HR",
                    "oidc.issuer=http://login.invalid",
                    "oidc.client-id=plumbline");
        }
        assertThat(hosts).containsExactlyInAnyOrder("git.invalid", "help.invalid", "wiki.invalid", "login.invalid");
    }

    /** With no token in its cache the profile fails before any call, but only once the SDK knows how to read it. */
    @Test
    void anAwsProfileMaySignInThroughIdentityCenter() {
        ProfileFile profiles = ProfileFile.builder()
                .type(ProfileFile.Type.CONFIGURATION)
                .content(new ByteArrayInputStream(
                        """
                [profile staff]
                sso_session = %1$s
                sso_account_id = 111122223333
                sso_role_name = Reader
                [sso-session %1$s]
                sso_region = eu-west-1
                sso_start_url = https://start.invalid
                """.formatted(UUID.randomUUID()).getBytes(UTF_8)))
                .build();
        try (ProfileCredentialsProvider credentials = ProfileCredentialsProvider.builder()
                .profileFile(profiles)
                .profileName("staff")
                .build()) {
            assertThatThrownBy(credentials::resolveCredentials)
                    .hasMessageContaining("token")
                    .hasMessageNotContaining("class path");
        }
    }

    @Test
    void aModelThatIsSoonShutDownNeedsFixing() {
        try (ScriptedLlm llm = new ScriptedLlm()) {
            LocalDate today = LocalDate.now(ZoneOffset.UTC);
            Map.of("ending", today.plusDays(14), "lasting", today.plusYears(1)).forEach((model, day) -> {
                llm.says(model, "OK");
                llm.models.add(Map.of("id", model, "object", "model", "shutdown_date", day.toString()));
            });
            Function<String, String> report = model -> Command.run(
                            "doctor",
                            FLAGS,
                            "--data=" + Samples.folder(),
                            "--llm=openai",
                            "--plumbline.llm.base-url=" + llm.url(),
                            "--plumbline.llm.model=" + model)
                    .out();

            assertThat(report.apply("ending")).containsPattern("FIX +llm .*shut down on " + today.plusDays(14));
            assertThat(report.apply("lasting")).containsPattern("ok +llm .*shut down on " + today.plusYears(1));
        }
    }

    private static void doctor(Map<String, String> environment, String... settings) throws Exception {
        Programs.plumbline(
                environment,
                Stream.of(
                                Stream.of("doctor", "--data=" + Samples.folder()),
                                FLAGS.stream(),
                                Stream.of(settings).map(each -> "--plumbline." + each))
                        .flatMap(Function.identity())
                        .toArray(String[]::new));
    }
}
