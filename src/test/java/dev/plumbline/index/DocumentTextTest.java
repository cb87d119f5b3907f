package dev.plumbline.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.Passage;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentTextTest {
    private static String joined(String... chunks) {
        return DocumentText.of(Stream.of(chunks).map(Passage::of).toList(), List.of())
                .joined(new DocumentText.Run(0, chunks.length), 0)
                .text();
    }

    @Test
    void aSectionIsReadAroundChunksThatAreAllOutdated() {
        assertThat(joined("", "Tea is hot.", "", "Ice is cold.", "")).isEqualTo("Tea is hot.\n\nIce is cold.");
        assertThat(joined("```\nls\n```", "")).isEqualTo("```\nls\n```");
        assertThat(joined("", "")).isEmpty();
    }
}
