package dev.plumbline.endpoints.http;

import dev.plumbline.answer.steps.Coverage;
import dev.plumbline.base.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Questions to try, for a visitor who does not know what the documents cover. */
@RestController
class SamplesController {
    private static final int COUNT = 4;

    private final Coverage coverage;
    private final HttpSettings settings;

    SamplesController(Coverage coverage, HttpSettings settings) {
        this.coverage = coverage;
        this.settings = settings;
    }

    @GetMapping("/api/v1/samples")
    Map<String, Object> samples(HttpServletRequest request) {
        List<String> subjects = coverage.subjects(Principals.of(request).scope());
        return Json.object(
                "questions",
                settings.samples().isEmpty()
                        ? subjects.stream()
                                .limit(COUNT)
                                .map(SamplesController::question)
                                .toList()
                        : settings.samples(),
                "subjects",
                subjects);
    }

    private static String question(String heading) {

        return heading.endsWith("?") ? heading : "Tell me about " + heading;
    }
}
