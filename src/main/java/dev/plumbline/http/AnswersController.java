package dev.plumbline.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.AnswerStore;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Recorded answers. */
@RestController
class AnswersController {
    private final AnswerStore answers;

    AnswersController(AnswerStore answers) {
        this.answers = answers;
    }

    @GetMapping("/api/v1/answers/{id}")
    ObjectNode answer(@PathVariable String id) {
        Transcript transcript = answers.transcript(id)
                .orElseThrow(() -> new Problem(Problem.Kind.NOT_FOUND, "No answer is recorded under this id."));
        ObjectNode json = Json.MAPPER.valueToTree(transcript.answer());
        answers.audit(id).ifPresent(audit -> json.set("audit", Json.MAPPER.valueToTree(audit)));
        return json;
    }
}
