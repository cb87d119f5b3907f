package dev.plumbline.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.mock.env.MockEnvironment;

class EndpointTest {
    private final MockEnvironment environment = new MockEnvironment().withProperty("GROQ_API_KEY", "groq-key");

    private Endpoint of(Role role, String... settings) {
        Arrays.stream(settings)
                .map(each -> each.split("="))
                .forEach(pair -> environment.setProperty("plumbline.llm." + pair[0], pair[1]));
        return Endpoint.of(role, Binder.get(environment).bindOrCreate("plumbline.llm", LlmSettings.class), environment);
    }

    @Test
    void aKeyInTheEnvironmentSwitchesNothingOn() {
        assertThat(of(Role.WRITER)).isNull();
    }

    @Test
    void theWriterIsSmallAndTheJudgeLarger() {
        assertThat(of(Role.WRITER, "provider=groq"))
                .isEqualTo(new Endpoint(
                        Provider.GROQ, "https://api.groq.com/openai/v1", "openai/gpt-oss-20b", "groq-key"));
        assertThat(of(Role.JUDGE).model()).isEqualTo("openai/gpt-oss-120b");
    }

    @Test
    void onTheUsersOwnServerTheJudgeUsesTheModelTheyNamed() {
        assertThat(of(Role.JUDGE, "provider=ollama", "base-url=http://127.0.0.1:1/v1/", "model=mine"))
                .isEqualTo(new Endpoint(Provider.OLLAMA, "http://127.0.0.1:1", "mine", ""));
    }

    @Test
    void aKeyNeverFollowsARoleToAnotherServer() {
        assertThat(of(Role.JUDGE, "provider=groq", "api-key=main", "roles.judge.base-url=http://127.0.0.1:1/v1")
                        .apiKey())
                .isEmpty();
        assertThat(of(Role.WRITER).apiKey()).isEqualTo("main");
    }

    @Test
    void aMissingKeyOrABadAddressIsNamed() {
        assertThatThrownBy(() -> of(Role.WRITER, "provider=openai")).hasMessageContaining("OPENAI_API_KEY");
        assertThatThrownBy(() -> of(Role.WRITER, "base-url=localhost:8000"))
                .hasMessageContaining("plumbline.llm.base-url must be a URL");
    }

    @Test
    void openAisOwnVariableSendsItsKeyToTheGatewayAndNowhereElse() {
        environment
                .withProperty("OPENAI_BASE_URL", "http://127.0.0.1:4000/v1/")
                .setProperty("OPENAI_API_KEY", "gateway-key");

        assertThat(of(Role.WRITER, "provider=openai"))
                .isEqualTo(new Endpoint(Provider.OPENAI, "http://127.0.0.1:4000/v1", "gpt-6-luna", "gateway-key"));
        assertThatThrownBy(() -> of(Role.JUDGE, "roles.judge.base-url=https://api.openai.com/v1"))
                .hasMessageContaining("needs a key");
    }

    @Test
    void azuresOlderAddressIsPointedToTheNewer() {
        assertThatThrownBy(() -> of(
                        Role.WRITER,
                        "provider=openai",
                        "base-url=https://x.openai.azure.com/openai/deployments/d?api-version"))
                .hasMessageContaining("/openai/v1");
    }
}
