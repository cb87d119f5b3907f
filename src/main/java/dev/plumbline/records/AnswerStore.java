package dev.plumbline.records;

import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.answer.steps.Conclusion;
import dev.plumbline.answer.steps.Redaction;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The table of answers. An answer and its outbox row are written in one transaction, before the reply. */
@Component("answers")
public class AnswerStore {
    private final FailedQuestions failures;
    private final Redaction redaction;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final Outbox outbox;
    private final Conclusion conclusion;

    private final Conversations conversations;
    private final AnswerIndex answerIndex;
    private final ApplicationEventPublisher events;
    private final Citations citations;
    private final Eraser eraser;

    AnswerStore(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            Outbox outbox,
            Conclusion conclusion,
            Conversations conversations,
            AnswerIndex answerIndex,
            ApplicationEventPublisher events,
            Redaction redaction,
            FailedQuestions failures,
            Citations citations,
            Eraser eraser) {
        this.eraser = eraser;
        this.citations = citations;
        this.failures = failures;
        this.redaction = redaction;
        this.events = events;
        this.conversations = conversations;
        this.answerIndex = answerIndex;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.outbox = outbox;
        this.conclusion = conclusion;
    }

    /** A request whose answer broke off may be sent again under its id, so that record does not count. */
    public boolean isKnown(AskRequest request) {
        return jdbc.sql("SELECT 1 FROM answers WHERE id = ? AND NOT (request_hash = ? AND owner = ? AND status = ?)")
                .params(request.id(), request.hash(), request.sender().owner(), Status.FAILED.label())
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    /** The answer recorded under the request's id, provided that it was given to the same request, from the same owner. */
    public Answer recall(AskRequest request) {
        return jdbc.sql("SELECT transcript FROM answers WHERE id = ? AND request_hash = ? AND owner = ?")
                .params(request.id(), request.hash(), request.sender().owner())
                .query(String.class)
                .optional()
                .map(json -> redaction
                        .within(request.sender().principal().scope(), Json.read(json, Transcript.class))
                        .answer())
                .orElseThrow(() -> new Problem(
                        Problem.Kind.CONFLICT,
                        "The id \"" + request.id()
                                + "\" was already used for another request. Send this one under a new id."));
    }

    /** Of two requests that race under one id, the first to finish decides the answer for both. */
    public Answer record(Inquiry inquiry, @Variable("traceparent") @Nullable String trace) {
        Transcript transcript = inquiry.stage() instanceof Stage.Reused reused
                ? reused.earlier().reusedFor(inquiry)
                : conclusion.conclude(inquiry);
        AskRequest request = inquiry.terms().request();
        Boolean first = transaction.execute(status -> {
            eraser.makeWayFor(request);
            boolean isNew = insert(transcript, request.hash(), request.sender().owner());
            if (isNew) {
                outbox.add(request.id(), trace);
                conversations.add(inquiry, transcript);
                citations.add(transcript);
                answerIndex.add(transcript, request.sender().principal().caller());
                failures.delete(request.id(), request.sender().owner());
                if (transcript.answer().withdrawn()) {
                    answerIndex.withdraw(request.id());
                }
            }
            return isNew;
        });
        if (!Boolean.TRUE.equals(first)) {
            Answer other = recall(request);
            if (!other.answer().startsWith(inquiry.sent().text())) {
                throw new Problem(
                        Problem.Kind.CONFLICT,
                        "Another request under this id was answered first. Send it again to get that answer.");
            }
            return other;
        }
        events.publishEvent(transcript);
        return transcript.answer();
    }

    private boolean insert(Transcript transcript, String hash, String owner) {
        return jdbc.sql(
                                "INSERT INTO answers (id, request_hash, created_at, status, transcript, owner) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING")
                        .params(
                                transcript.answer().id(),
                                hash,
                                transcript.time().toEpochMilli(),
                                transcript.answer().status().label(),
                                Json.write(transcript),
                                owner)
                        .update()
                == 1;
    }

    /** Call it in a transaction. The same answer may be sent again; false if its id belongs to another. */
    public boolean recordObserved(Transcript transcript, String hash, Principal sender) {
        String id = transcript.answer().id();
        if (insert(transcript, hash, sender.owner())) {
            outbox.addObserved(id);
            answerIndex.add(transcript, sender.caller());
            return true;
        }
        return jdbc.sql("SELECT 1 FROM answers WHERE id = ? AND request_hash = ? AND owner = ?")
                .params(id, hash, sender.owner())
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    /** Keeps the passages that another bot's answer was checked against, since they decide who may read its record. */
    public void markJudged(Transcript observed) {
        if (requireNonNull(observed.observed()).documents() != null) {
            rewrite(observed);
        }
        jdbc.sql("UPDATE ledger SET tallied = 0 WHERE id = ? AND tallied = -1")
                .param(observed.answer().id())
                .update();
    }

    private void rewrite(Transcript transcript) {
        jdbc.sql("UPDATE answers SET transcript = ? WHERE id = ?")
                .params(Json.write(transcript), transcript.answer().id())
                .update();
    }

    /** After a failure, records any text that had gone out. The outbox takes it to the judge. */
    public void recordWhatWasSent(
            @Variable("request") AskRequest request,
            Exception failure,
            @Variable("traceparent") @Nullable String trace) {
        try {
            request.listener().brokenOff(failure).ifPresent(inquiry -> record(inquiry, trace));
        } catch (RuntimeException notRecorded) {
            LoggerFactory.getLogger(AnswerStore.class)
                    .warn(
                            "An answer broke off, and what was sent of it is not recorded: {}",
                            Problem.rootMessage(notRecorded));
        }
    }

    /** Marks an answer that the judge failed after it was delivered. */
    public void withdraw(Transcript transcript) {
        rewrite(transcript.withdrawn());
        answerIndex.withdraw(transcript.answer().id());
    }

    /** Whose the answer is; empty when there is no such answer. */
    public Optional<String> owner(String id) {
        return jdbc.sql("SELECT owner FROM answers WHERE id = ?")
                .param(id)
                .query(String.class)
                .optional();
    }

    /** As a reader with this scope may see it. */
    public Optional<Transcript> transcript(String id, Scope scope) {
        return jdbc.sql("SELECT transcript FROM answers WHERE id = ?")
                .param(id)
                .query(String.class)
                .optional()
                .map(json -> redaction.within(scope, Json.read(json, Transcript.class)));
    }

    /** The entries that pass the filter, newest first. Words that the reader may not see find nothing. */
    public Stream<AnswerIndex.Entry> entries(
            AnswerIndex.Filter filter, @Nullable String cursor, int pageSize, Scope scope) {
        return answerIndex
                .all(filter, cursor, pageSize)
                .filter(entry -> scope.isEverything()
                        || filter.words().isEmpty()
                        || transcript(entry.id(), scope)
                                .filter(shown -> filter.findsWordsIn(shown.answer()))
                                .isPresent());
    }
}
