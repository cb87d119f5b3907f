package dev.plumbline.endpoints.slack;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.camel.Variable;
import org.springframework.stereotype.Component;

/** The steps of the Slack routes. */
@Component("slackEndpoint")
public class SlackEndpoint {
    private static final int ANSWERED_AT_ONCE = 4;

    private final FailureLog failures = new FailureLog(SlackEndpoint.class, "A reply in Slack failed");
    private final Semaphore room = new Semaphore(ANSWERED_AT_ONCE);
    private final MessageStore store;
    private final Audience audience;
    private final Replies replies;
    private final AnswerStore answers;
    private final Labels labels;

    SlackEndpoint(MessageStore store, Audience audience, Replies replies, AnswerStore answers, Labels labels) {
        this.store = store;
        this.audience = audience;
        this.replies = replies;
        this.answers = answers;
        this.labels = labels;
    }

    /** No more than can be begun now, so that other instances take the rest. */
    public List<Message> claim() {
        List<Message> claimed = store.claim(room.availablePermits());
        room.acquireUninterruptibly(claimed.size());
        return claimed;
    }

    public AskRequest question(Message message) {
        Sender sender = new Sender(audience.of(message), null);
        if (Words.isBlank(message.text())) {
            throw Problem.invalid(
                    "Write a question about the company's documents, and I will answer it with its sources.");
        }
        return AskRequest.parse(
                        Json.write(Map.of("question", message.text(), "conversationId", message.conversation())),
                        true,
                        message.id())
                .from(sender);
    }

    public void reply(Answer answer, @Variable("message") Message message) {
        store.finish(message.id(), replies.answer(message, answer));
        failures.clear();
    }

    /** While Slack itself fails, the message waits.  */
    public void tellFailure(Exception failure, @Variable("message") Message message) {
        Problem problem = Problem.of(failure);
        try {
            if (problem instanceof SlackApi.Outage) {
                throw problem;
            }
            replies.tell(message, problem.forStaff().detail());
        } catch (Problem untold) {
            failures.report(untold.detail());
            if (untold instanceof SlackApi.Outage) {
                store.retryLater(message.id());
                return;
            }
        }
        store.finish(message.id(), null);
    }

    public void release() {
        room.release();
    }

    public void markWithdrawn() {
        for (MessageStore.Posted posted : store.withdrawn()) {
            try {
                replies.withdraw(posted);
            } catch (Problem failure) {
                if (failure instanceof SlackApi.Outage) {
                    throw failure;
                }
                failures.report(failure.detail()); // such as a message that was deleted
            }
            store.finish(posted.id(), null);
        }
    }

    public void report(Exception failure) {
        failures.report(Problem.of(failure).detail());
    }

    /** Stores a thumb, and returns what to tell whoever pressed it. */
    String rate(String answerId, String user, boolean isHelpful) {
        if (!answers.owner(answerId).equals(Optional.of(Audience.ownerOf(user)))) {
            return "Only the person who asked can rate this answer, while it is on record.";
        }
        labels.add(
                answerId,
                new Feedback(isHelpful, null, null, null, List.of()),
                new Labels.Reviewer(Audience.ownerOf(user), ""));
        return isHelpful ? "Thank you." : "Thank you. The documents' owner will see this.";
    }
}
