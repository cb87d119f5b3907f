package dev.plumbline.conversation;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.Turn;
import dev.plumbline.llm.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** Puts the conversation's subject into a follow-up, for the search. It costs no LLM call. */
@Component("conversation")
public class ConversationStep extends Step {
    private static final int TURNS_READ = 8;
    private static final int TURNS_FOR_THE_WRITER = 3;

    private final Conversations conversations;
    private final FollowUps followUps;

    ConversationStep(Conversations conversations, FollowUps followUps) {
        super("conversation");
        this.conversations = conversations;
        this.followUps = followUps;
    }

    public boolean isDue(Inquiry inquiry) {
        AskRequest request = inquiry.terms().request();
        return request.conversationId() != null || !request.history().isEmpty();
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        AskRequest request = inquiry.terms().request();
        List<Turn> turns = conversations.before(request, TURNS_READ);
        FollowUps.Resolution resolution = followUps.resolve(turns, request.question(), request.scope());
        String resolved = resolution.question();
        List<Turn> context = turns.subList(Math.max(0, turns.size() - TURNS_FOR_THE_WRITER), turns.size());
        return new Result(
                inquiry.following(context, resolution.subject(), requireNonNullElse(resolved, request.question())),
                new StepDetail.Resolved(turns.size(), resolved != null, resolved));
    }
}
