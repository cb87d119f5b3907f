package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Fields;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientCommandsTest extends ServiceTest {
    @Test
    void askPrintsTheAnswerAndAuditFindsItsRecord() {
        LLM.says("writer", Samples.LAPTOP);

        assertThat(Command.run("ask", "--server", API.url(), "When", "are", "laptops replaced, I wonder?")
                        .exited(0)
                        .out())
                .contains(Samples.LAPTOP, "[1] laptop.txt", "PASS");
        assertThat(Command.run("ask", "--server", API.url(), "--json", "Who wrote Emma, I wonder?")
                        .exited(0)
                        .out())
                .contains("\"status\":\"off_topic\"");
        assertThat(Command.run(
                                "audit",
                                "--server",
                                API.url(),
                                "--from-beginning",
                                "--limit=1",
                                "--contains=I WONDER",
                                "--status=answered")
                        .exited(0)
                        .out())
                .hasLineCount(2)
                .contains("PASS", "laptops replaced, I wonder?");
    }

    @Test
    void withoutAServerAskSaysHowToStartOne() {
        assertThat(Command.run("ask", "--port", Programs.freePort(), "Why?")
                        .exited(2)
                        .err())
                .contains("plumbline serve");
    }

    @Test
    void doctorNamesEachPartThatIsWrongWithItsFix() {
        List<String> flags = List.of(
                "--port=" + Programs.freePort(),
                "--kafka-port=" + Programs.freePort(),
                "--data=" + Samples.folder(),
                "--plumbline.models.enabled=false");

        assertThat(Command.run("doctor", flags).exited(0).out()).doesNotContain("FIX");
        assertThat(Command.run(
                                "doctor",
                                flags,
                                "--llm=openai",
                                "--plumbline.llm.base-url=" + LLM.url(),
                                "--plumbline.index.type=qdrant",
                                "--plumbline.index.url=127.0.0.1:" + Programs.freePort())
                        .exited(1)
                        .out())
                .containsPattern("FIX +llm .*was not found")
                .containsPattern("FIX +store .*plumbline.index.url")
                .containsPattern("ok +broker");
    }

    @Test
    void auditAsJsonPrintsNothingElseInAProcessOfItsOwn() throws Exception {
        LLM.says("writer", Samples.LAPTOP);
        TOPICS.awaitOne("audit", API.ask("When are laptops replaced?").get("id").asText());

        String out = Programs.output(
                "",
                Map.of(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "audit",
                "--json",
                "--no-follow",
                "--server",
                API.url());

        assertThat(out.lines()).isNotEmpty().allMatch(line -> Fields.tree(line).has("schemaVersion"));
    }
}
