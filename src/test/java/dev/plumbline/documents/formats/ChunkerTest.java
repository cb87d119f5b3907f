package dev.plumbline.documents.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.outline.Chunker;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChunkerTest {
    private static Outline markdown(String text) {
        try {
            return Reads.outline("a.md", text.getBytes(UTF_8));
        } catch (Unreadable e) {
            throw new AssertionError(e);
        }
    }

    private static List<Passage> cut(String markdown, int words) {
        return Chunker.cut("hr/time-off.md", markdown(markdown), words, Words::count)
                .passages();
    }

    @Test
    void passagesCarryTheirHeadingsAndNoMarkup() {
        List<Passage> passages = cut(
                "---\r\ntitle: Leave\r\nsecret: x\r\n---\r\nIntro.\r\n## Sick\r\n### Notes\r\nSee **the** [form]({% page \"a/b\" %}).<script>x()</script>\r\n## Other\r\nMore.",
                100);
        assertThat(passages)
                .extracting(Passage::titled)
                .containsExactly("Leave\nIntro.", "Leave > Sick > Notes\nSee the form.", "Leave > Other\nMore.");
    }

    @Test
    void aDocumentWithoutATitleIsNamedAfterItsFile() {
        assertThat(cut("Staff get 23 days.", 100).get(0).title()).isEqualTo("time off");
    }

    @Test
    void everyPartOfALongTableOrListRepeatsItsHeaderOrLeadIn() {
        String rows = IntStream.range(0, 30)
                .mapToObj(i -> "| Plan" + i + " | $" + i + " |\n")
                .collect(joining());
        assertThat(cut("| Plan | Price |\n|---|---|\n" + rows, 40))
                .hasSizeGreaterThan(3)
                .allMatch(passage -> passage.text().startsWith("| Plan | Price |\n"));
        assertThat(cut("Never pack:\n" + "- some thing\n".repeat(30), 40))
                .hasSizeGreaterThan(2)
                .allMatch(passage -> passage.text().startsWith("Never pack:\n- "));
    }

    @Test
    void noWordIsLostAndNoPassageIsTooLong() {
        List<String> starts =
                List.of("\n\n", "\n\n## ", "\n- ", "\n1. ", ". ", ":\n\n- ", "\n\n| a | b |\n|-|-|\n| c | ");
        Random random = new Random(11);
        for (int round = 0; round < 200; round++) {
            StringBuilder markdown = new StringBuilder();
            int words = 0;
            for (int part = 0; part < 12; part++) {
                String start = starts.get(random.nextInt(starts.size()));
                markdown.append(start);
                for (int n = 1 + random.nextInt(start.contains("#") ? 3 : 90); n > 0; n--) {
                    markdown.append("W").append(words++).append(' ');
                }
                markdown.append(start.contains("#") || start.contains("|") ? "\n\n" : "");
            }
            List<Passage> passages = cut(markdown.toString(), 50);
            assertThat(passages).allMatch(passage -> Words.count(passage.titled()) <= 50);
            assertThat(passages.stream()
                            .flatMap(passage -> Words.of(passage.titled()).stream())
                            .filter(word -> word.startsWith("w"))
                            .distinct())
                    .hasSize(words);
        }
    }
}
