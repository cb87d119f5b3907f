package dev.plumbline.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Conversations;
import dev.plumbline.audit.AnswerStore;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Recorded answers, and what people say of them. */
@RestController
class AnswersController {
    private final AnswerStore answers;
    private final Labels labels;

    private final Conversations conversations;

    AnswersController(AnswerStore answers, Labels labels, Conversations conversations) {
        this.conversations = conversations;
        this.answers = answers;
        this.labels = labels;
    }

    @GetMapping("/api/v1/answers/{id}")
    ObjectNode answer(@PathVariable String id) {
        ObjectNode json = Json.MAPPER.valueToTree(recorded(id));
        answers.audit(id).ifPresent(audit -> json.set("audit", Json.MAPPER.valueToTree(audit)));
        labels.find(id).ifPresent(feedback -> json.set("feedback", Json.MAPPER.valueToTree(feedback)));
        return json;
    }

    @PostMapping("/api/v1/answers/{id}/feedback")
    Feedback feedback(@PathVariable String id, HttpServletRequest request) throws IOException {
        return labels.add(
                id,
                Feedback.parse(BodyFilter.json(request, 64 << 10), recorded(id).status()));
    }

    @GetMapping("/api/v1/conversations/{id}")
    Map<String, Object> conversation(@PathVariable String id) {
        return Map.of(
                "answers", conversations.answers(id).stream().map(this::answer).toList());
    }

    @GetMapping("/api/v1/labels")
    void labels(HttpServletResponse response) throws IOException {
        response.setContentType("application/x-ndjson;charset=UTF-8");
        PrintWriter out = response.getWriter();
        labels.export(row -> out.print(Json.write(row) + "\n"));
    }

    private Answer recorded(String id) {
        return answers.transcript(id)
                .orElseThrow(() -> new Problem(Problem.Kind.NOT_FOUND, "No answer is recorded under this id."))
                .answer();
    }
}
