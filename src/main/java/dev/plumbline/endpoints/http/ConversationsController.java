package dev.plumbline.endpoints.http;

import dev.plumbline.access.Principal;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.records.Eraser;
import dev.plumbline.records.FailedQuestions;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The caller's conversations. */
@RestController
class ConversationsController {
    private final Conversations conversations;
    private final RecordedAnswers answers;
    private final FailedQuestions failures;
    private final Eraser eraser;

    ConversationsController(
            Conversations conversations, RecordedAnswers answers, FailedQuestions failures, Eraser eraser) {
        this.conversations = conversations;
        this.answers = answers;
        this.failures = failures;
        this.eraser = eraser;
    }

    @GetMapping("/api/v1/conversations")
    Map<String, Object> list(@RequestParam(defaultValue = "50") String limit, HttpServletRequest request) {
        return Map.of(
                "conversations",
                conversations.of(Principals.of(request).owner(), Parameters.number("limit", limit, 500)));
    }

    @GetMapping("/api/v1/conversations/{id}")
    Map<String, Object> conversation(@PathVariable String id, HttpServletRequest request) {
        Principal principal = Principals.of(request);
        return Json.object(
                "answers",
                        conversations.answers(principal.owner(), id).stream()
                                .map(each -> answers.whole(each, principal))
                                .toList(),
                "failed", failures.in(principal.owner(), id));
    }

    @DeleteMapping("/api/v1/conversations/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id, HttpServletRequest request) {
        if (!eraser.deleteConversation(id, Principals.ownerUnlessAdmin(request))) {
            throw new Problem(Problem.Kind.NOT_FOUND, "No conversation is recorded under this id.");
        }
    }
}
