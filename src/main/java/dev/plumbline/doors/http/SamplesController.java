package dev.plumbline.doors.http;

import dev.plumbline.index.ChunkStore;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.questions.Questions;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Questions to try, for a visitor who does not know what the documents cover. */
@RestController
class SamplesController {
    private static final int COUNT = 4;

    private final ChunkStore chunks;
    private final HttpSettings settings;

    SamplesController(ChunkStore chunks, HttpSettings settings) {
        this.chunks = chunks;
        this.settings = settings;
    }

    @GetMapping("/api/v1/samples")
    Map<String, Object> samples(HttpServletRequest request) {
        return Map.of(
                "questions",
                settings.samples().isEmpty()
                        ? chunks.someTitles(Principals.of(request).scope(), COUNT).stream()
                                .map(SamplesController::question)
                                .distinct()
                                .toList()
                        : settings.samples());
    }

    private static String question(String title) {
        String heading = Markup.plain(title.replaceFirst(" > .*", ""));

        return heading.endsWith("?")
                ? heading
                : Questions.isSentence(heading) ? heading + "?" : "Tell me about " + heading;
    }
}
