package dev.plumbline.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TagsTest {
    private static List<String> filter(String tag) {
        return Tags.filter(Fields.parse(Json.write(Map.of("tags", List.of(tag)))));
    }

    @Test
    void aFiltersTagIsKeptOrRefusedButNeverDropped() {
        assertThat(filter("A".repeat(200))).containsExactly("a".repeat(200));
        // In lower case, İ takes two characters.
        for (String tag : List.of(" ", "a".repeat(201), "İ".repeat(200))) {
            assertThatThrownBy(() -> filter(tag)).hasMessageContaining("1 to 200 characters");
        }
    }
}
