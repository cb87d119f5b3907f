package dev.plumbline.endpoints.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.Auditor;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.desk.Outcomes;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.Eraser;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Recorded answers, and what people say of them. Someone else's answer looks like none at all. */
@RestController
class AnswersController {
    private final AnswerStore answers;

    private final Labels labels;
    private final Conversations conversations;
    private final Auditor auditor;
    private final Eraser eraser;
    private final Outcomes outcomes;

    AnswersController(
            AnswerStore answers,
            Labels labels,
            Conversations conversations,
            Auditor auditor,
            Eraser eraser,
            Outcomes outcomes) {
        this.outcomes = outcomes;

        this.answers = answers;

        this.labels = labels;
        this.conversations = conversations;
        this.auditor = auditor;
        this.eraser = eraser;
    }

    @GetMapping("/api/v1/answers/{id}")
    ObjectNode answer(@PathVariable String id, HttpServletRequest request) {
        Transcript shown = recorded(id, request);
        ObjectNode json = Json.MAPPER.valueToTree(shown.answer());
        auditor.recordOf(shown).ifPresent(audit -> json.set("audit", Json.MAPPER.valueToTree(audit)));
        labels.find(id).ifPresent(feedback -> json.set("feedback", Json.MAPPER.valueToTree(feedback)));
        outcomes.of(id).ifPresent(outcome -> json.set("outcome", Json.MAPPER.valueToTree(outcome)));
        return json;
    }

    @DeleteMapping("/api/v1/answers/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id, HttpServletRequest request) {
        if (!eraser.deleteAnswer(id, ownerUnlessAdmin(request))) {
            throw absent();
        }
    }

    @PostMapping("/api/v1/answers/{id}/feedback")
    Feedback feedback(@PathVariable String id, HttpServletRequest request) throws IOException {
        Fields body = BodyFilter.json(request, 64 << 10);
        Feedback feedback = Feedback.parse(body, recorded(id, request).answer().status());
        if (feedback.hallucinated() != null && !Principals.of(request).may(Access.REVIEW)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "\"hallucinated\" is a label for calibration, and needs the role review. Send \"helpful\" instead.");
        }
        return labels.add(id, feedback, reviewer(request, body.text("reviewer")));
    }

    @DeleteMapping("/api/v1/answers/{id}/labels")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdrawLabels(
            @PathVariable String id,
            @RequestParam(required = false) @Nullable String reviewer,
            HttpServletRequest request) {
        labels.withdraw(recorded(id, request).answer().id(), reviewer(request, reviewer));
    }

    /** People who share a key, or have none, are told apart by an id of their own choosing. */
    private static Labels.Reviewer reviewer(HttpServletRequest request, @Nullable String chosen) {
        Principal principal = Principals.of(request);
        if (chosen != null && !AskRequest.isId(chosen)) {
            throw Problem.invalid("\"reviewer\" must be 1 to 128 URL-safe characters: letters, digits, and - . _ ~");
        }
        boolean isShared = chosen != null && !principal.caller().via().equals("oidc");
        return new Labels.Reviewer(
                principal.owner() + (isShared ? "/" + chosen : ""),
                principal.caller().name());
    }

    @GetMapping("/api/v1/conversations")
    Map<String, Object> conversations(@RequestParam(defaultValue = "50") String limit, HttpServletRequest request) {
        return Map.of(
                "conversations",
                conversations.of(Principals.of(request).owner(), AuditController.number("limit", limit, 500)));
    }

    @GetMapping("/api/v1/conversations/{id}")
    Map<String, Object> conversation(@PathVariable String id, HttpServletRequest request) {
        return Map.of(
                "answers",
                conversations.answers(Principals.of(request).owner(), id).stream()
                        .map(each -> answer(each, request))
                        .toList());
    }

    @DeleteMapping("/api/v1/conversations/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteConversation(@PathVariable String id, HttpServletRequest request) {
        if (!eraser.deleteConversation(id, ownerUnlessAdmin(request))) {
            throw new Problem(Problem.Kind.NOT_FOUND, "No conversation is recorded under this id.");
        }
    }

    private static @Nullable String ownerUnlessAdmin(HttpServletRequest request) {
        Principal principal = Principals.of(request);
        return principal.may(Access.ADMIN) ? null : principal.owner();
    }

    /** The answer within the caller's scope, if it is their own or they are a reviewer. One who only sends observations reads no document. */
    private Transcript recorded(String id, HttpServletRequest request) {
        Principal principal = Principals.of(request);
        return answers.owner(id)
                .filter(owner -> owner.equals(principal.owner()) || principal.may(Access.REVIEW))
                .flatMap(owner -> answers.transcript(
                        id,
                        principal.may(Access.ASK) || principal.may(Access.REVIEW) ? principal.scope() : Scope.NOTHING))
                .orElseThrow(AnswersController::absent);
    }

    private static Problem absent() {
        return new Problem(Problem.Kind.NOT_FOUND, "No answer is recorded under this id.");
    }
}
