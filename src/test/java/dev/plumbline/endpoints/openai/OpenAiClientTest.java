package dev.plumbline.endpoints.openai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** OpenAI's own Python client, which the python3 on PATH must have. */
@Tag("full")
class OpenAiClientTest extends ServiceTest {
    @Test
    void getsACitedAnswerStreamingAndNot() throws Exception {
        LLM.says("writer", Samples.LAPTOP);

        String printed = Programs.output(
                """
                import openai
                client = openai.OpenAI()
                request = dict(model=client.models.list().data[0].id, messages=[{"role": "user", "content": "When are laptops replaced?"}])
                print(client.chat.completions.create(**request).choices[0].message.content, end="|")
                print("".join(chunk.choices[0].delta.content or "" for chunk in client.chat.completions.create(**request, stream=True)))
                """,
                Map.of("OPENAI_BASE_URL", API.url() + "/v1", "OPENAI_API_KEY", "none", "NO_PROXY", "127.0.0.1"),
                "python3",
                "-");

        assertThat(printed.split("\\|", -1))
                .hasSize(2)
                .allMatch(text -> text.startsWith(Samples.LAPTOP + " [1]") && text.contains("[1] laptop.txt"));
    }
}
