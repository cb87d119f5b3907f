package dev.plumbline.answer;

import dev.plumbline.llm.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** In a conversation, has a follow-up searched for with its subject. It costs no LLM call. */
@Component("followUp")
public class FollowUpStep extends Step {
    private static final int TURNS_READ = 8;
    private static final int TURNS_FOR_THE_WRITER = 3;

    private final Conversations conversations;
    private final FollowUps followUps;

    FollowUpStep(Conversations conversations, FollowUps followUps) {
        super("conversation");
        this.conversations = conversations;
        this.followUps = followUps;
    }

    public boolean isDue(Inquiry inquiry) {
        AskRequest request = inquiry.terms().request();
        return request.conversationId() != null || !request.history().isEmpty();
    }

    @Override
    Result run(Inquiry inquiry, Budget budget) {
        AskRequest request = inquiry.terms().request();
        List<Turn> turns = conversations.before(request, TURNS_READ);
        return followUps
                .resolve(turns, request.question(), request.scope())
                .map(reading -> result(
                        inquiry.following(
                                turns.subList(Math.max(0, turns.size() - TURNS_FOR_THE_WRITER), turns.size()), reading),
                        "turns",
                        turns.size(),
                        "followUp",
                        true,
                        "query",
                        reading))
                .orElseGet(() -> result(inquiry, "turns", turns.size(), "followUp", false));
    }
}
