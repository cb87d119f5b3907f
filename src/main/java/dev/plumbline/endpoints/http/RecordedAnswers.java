package dev.plumbline.endpoints.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.Auditor;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.desk.Outcomes;
import dev.plumbline.documents.Catalog;
import dev.plumbline.records.AnswerStore;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Recorded answers as a caller may see them. Someone else's answer looks like none at all. */
@Component
class RecordedAnswers {
    private final AnswerStore answers;
    private final Labels labels;
    private final Auditor auditor;
    private final Outcomes outcomes;
    private final Catalog catalog;

    RecordedAnswers(AnswerStore answers, Labels labels, Auditor auditor, Outcomes outcomes, Catalog catalog) {
        this.answers = answers;
        this.labels = labels;
        this.auditor = auditor;
        this.outcomes = outcomes;
        this.catalog = catalog;
    }

    /** The answer within the caller's scope, if it is their own or they are a reviewer. One who only sends observations reads no document. */
    Transcript find(String id, Principal principal) {
        return answers.owner(id)
                .filter(owner -> owner.equals(principal.owner()) || principal.may(Access.REVIEW))
                .flatMap(owner -> answers.transcript(
                        id,
                        principal.may(Access.ASK) || principal.may(Access.REVIEW) ? principal.scope() : Scope.NOTHING))
                .orElseThrow(RecordedAnswers::absent);
    }

    void requireOwn(String id, Principal principal) {
        if (answers.owner(id).filter(principal.owner()::equals).isEmpty()) {
            throw absent();
        }
    }

    /** With its audit record, and what people have said of it. */
    ObjectNode whole(String id, Principal principal) {
        Transcript shown = find(id, principal);
        ObjectNode json = json(shown);
        auditor.recordOf(shown).ifPresent(audit -> json.set("audit", Json.MAPPER.valueToTree(audit)));
        labels.find(id).ifPresent(feedback -> json.set("feedback", Json.MAPPER.valueToTree(feedback)));
        outcomes.of(id).ifPresent(outcome -> json.set("outcome", Json.MAPPER.valueToTree(outcome)));
        return json;
    }

    /** For whoever has its link, within their own scope. The trace is left out, since it can tell of earlier turns. */
    Optional<ObjectNode> shared(String id, Principal principal) {
        return answers.transcript(id, principal.scope()).map(shown -> {
            ObjectNode json = json(shown);
            json.putArray("trace");
            json.putArray("removed");
            return json;
        });
    }

    private ObjectNode json(Transcript shown) {
        Answer answer = shown.answer();
        ObjectNode json = Json.MAPPER.valueToTree(answer);
        json.set("time", Json.MAPPER.valueToTree(shown.time()));
        if (!answer.fromWeb() && shown.observed() == null) {
            Stream.concat(answer.citations().stream(), answer.nearest().stream())
                    .map(Answer.Citation::source)
                    .distinct()
                    .filter(source -> !catalog.has(source))
                    .forEach(source -> json.withArrayProperty("deletedSources").add(source));
        }
        return json;
    }

    static Problem absent() {
        return new Problem(Problem.Kind.NOT_FOUND, "No answer is recorded under this id.");
    }
}
