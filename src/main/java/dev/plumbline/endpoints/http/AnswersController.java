package dev.plumbline.endpoints.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.records.Eraser;
import dev.plumbline.records.Shares;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** One answer: reading, stopping, sharing, rating and deleting it. */
@RestController
class AnswersController {
    private final RecordedAnswers answers;
    private final Labels labels;
    private final Eraser eraser;
    private final Shares shares;
    private final Stops stops;

    AnswersController(RecordedAnswers answers, Labels labels, Eraser eraser, Shares shares, Stops stops) {
        this.answers = answers;
        this.labels = labels;
        this.eraser = eraser;
        this.shares = shares;
        this.stops = stops;
    }

    @GetMapping("/api/v1/answers/{id}")
    ObjectNode answer(@PathVariable String id, HttpServletRequest request) {
        return answers.whole(id, Principals.of(request));
    }

    @DeleteMapping("/api/v1/answers/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id, HttpServletRequest request) {
        if (!eraser.deleteAnswer(id, Principals.ownerUnlessAdmin(request))) {
            throw RecordedAnswers.absent();
        }
    }

    @PostMapping("/api/v1/answers/{id}/stop")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void stop(@PathVariable String id, HttpServletRequest request) {
        if (!AskRequest.isId(id)) {
            throw RecordedAnswers.absent();
        }
        stops.request(id, Principals.of(request).owner());
    }

    @PostMapping("/api/v1/answers/{id}/share")
    Map<String, String> share(@PathVariable String id, HttpServletRequest request) {
        answers.requireOwn(id, Principals.of(request));
        return Map.of("token", shares.share(id));
    }

    @GetMapping("/api/v1/shared/{token}")
    ObjectNode shared(@PathVariable String token, HttpServletRequest request) {
        return Optional.of(token)
                .filter(AskRequest::isId)
                .flatMap(shares::answerOf)
                .flatMap(id -> answers.shared(id, Principals.of(request)))
                .orElseThrow(() -> new Problem(
                        Problem.Kind.NOT_FOUND, "This link leads to no answer. Its asker may have deleted it."));
    }

    @PostMapping("/api/v1/answers/{id}/feedback")
    ObjectNode feedback(@PathVariable String id, HttpServletRequest request) throws IOException {
        Principal principal = Principals.of(request);
        Fields body = BodyFilter.json(request, 64 << 10);
        Feedback feedback =
                Feedback.parse(body, answers.find(id, principal).answer().status());
        if (feedback.hallucinated() != null && !principal.may(Access.REVIEW)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "\"hallucinated\" is a label for calibration, and needs the role review. Send \"helpful\" instead.");
        }
        Labels.Reviewer reviewer = reviewer(principal, body.text("reviewer"));
        Optional<Boolean> replaced =
                Optional.ofNullable(feedback.about()).flatMap(about -> labels.given(id, reviewer, about));
        ObjectNode all = Json.MAPPER.valueToTree(labels.add(id, feedback, reviewer));
        replaced.ifPresent(label -> all.put("replaced", label));
        return all;
    }

    @DeleteMapping("/api/v1/answers/{id}/labels")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdrawLabels(@PathVariable String id, HttpServletRequest request) {
        Principal principal = Principals.of(request);
        labels.withdraw(
                answers.find(id, principal).answer().id(),
                reviewer(principal, request.getParameter("reviewer")),
                Parameters.given(request, "about"));
    }

    /** People who share a key, or have none, are told apart by an id of their own choosing. */
    private static Labels.Reviewer reviewer(Principal principal, @Nullable String chosen) {
        if (chosen != null && !AskRequest.isId(chosen)) {
            throw Problem.invalid("\"reviewer\" must be 1 to 128 URL-safe characters: letters, digits, and - . _ ~");
        }
        boolean isShared = chosen != null && !principal.caller().via().equals("oidc");
        return new Labels.Reviewer(
                principal.owner() + (isShared ? "/" + chosen : ""),
                principal.caller().name());
    }
}
