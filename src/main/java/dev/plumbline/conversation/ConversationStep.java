package dev.plumbline.conversation;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Turn;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives a question the turns before it. */
@Component("conversation")
public class ConversationStep extends Step {

    private final Conversations conversations;

    ConversationStep(Conversations conversations) {
        super("conversation");
        this.conversations = conversations;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        List<Turn> turns = conversations.before(inquiry.terms().request());
        return new Result(inquiry.following(turns), new StepDetail.Recalled(turns.size()));
    }
}
