package dev.plumbline.doors.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.Answer;
import dev.plumbline.audit.AuditStore;
import dev.plumbline.audit.Auditor;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.Eraser;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Recorded answers, and what people say of them. Someone else's answer looks like none at all. */
@RestController
class AnswersController {
    private final AnswerStore answers;
    private final AuditStore audits;
    private final Labels labels;
    private final Conversations conversations;
    private final Auditor auditor;
    private final Eraser eraser;

    AnswersController(
            AnswerStore answers,
            AuditStore audits,
            Labels labels,
            Conversations conversations,
            Auditor auditor,
            Eraser eraser) {
        this.answers = answers;
        this.audits = audits;
        this.labels = labels;
        this.conversations = conversations;
        this.auditor = auditor;
        this.eraser = eraser;
    }

    @GetMapping("/api/v1/answers/{id}")
    ObjectNode answer(@PathVariable String id, HttpServletRequest request) {
        ObjectNode json = Json.MAPPER.valueToTree(recorded(id, request, Access.REVIEW));
        audits.find(id).ifPresent(audit -> json.set("audit", Json.MAPPER.valueToTree(auditor.publishable(audit))));
        labels.find(id).ifPresent(feedback -> json.set("feedback", Json.MAPPER.valueToTree(feedback)));
        return json;
    }

    @DeleteMapping("/api/v1/answers/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id, HttpServletRequest request) {
        eraser.delete(List.of(recorded(id, request, Access.ADMIN).id()));
    }

    @PostMapping("/api/v1/answers/{id}/feedback")
    Feedback feedback(@PathVariable String id, HttpServletRequest request) throws IOException {
        Feedback feedback = Feedback.parse(
                BodyFilter.json(request, 64 << 10),
                recorded(id, request, Access.REVIEW).status());
        if (feedback.hallucinated() != null && !Principals.of(request).may(Access.REVIEW)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "\"hallucinated\" is a label for calibration, and needs the role review. Send \"helpful\" instead.");
        }
        return labels.add(id, feedback);
    }

    @GetMapping("/api/v1/conversations/{id}")
    Map<String, Object> conversation(@PathVariable String id, HttpServletRequest request) {
        return Map.of(
                "answers",
                conversations.answers(Principals.of(request).name(), id).stream()
                        .map(each -> answer(each, request))
                        .toList());
    }

    @DeleteMapping("/api/v1/conversations/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteConversation(@PathVariable String id, HttpServletRequest request) {
        Principal principal = Principals.of(request);
        List<String> ids = conversations.allAnswers(principal.may(Access.ADMIN) ? null : principal.name(), id);
        if (ids.isEmpty()) {
            throw new Problem(Problem.Kind.NOT_FOUND, "No conversation is recorded under this id.");
        }
        eraser.delete(ids);
    }

    /** The answer, if it is the caller's own or the caller has the role for anyone's. */
    private Answer recorded(String id, HttpServletRequest request, Access anyones) {
        Principal principal = Principals.of(request);
        return answers.owner(id)
                .filter(owner -> owner.equals(principal.name()) || principal.may(anyones))
                .flatMap(owner -> answers.transcript(id))
                .orElseThrow(() -> new Problem(Problem.Kind.NOT_FOUND, "No answer is recorded under this id."))
                .answer();
    }
}
