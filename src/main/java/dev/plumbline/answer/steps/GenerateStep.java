package dev.plumbline.answer.steps;

import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.Written;
import dev.plumbline.answer.llm.LlmWriter;
import dev.plumbline.answer.quote.Quoter;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import org.springframework.stereotype.Component;

/** Drafts an answer from the evidence: written by the LLM if there is one, and otherwise quoted. */
@Component("generate")
public class GenerateStep extends Step {
    private final LlmWriter writer;
    private final Quoter quoter;
    private final Llm llm;

    GenerateStep(LlmWriter writer, Quoter quoter, Llm llm) {
        super("generate");
        this.writer = writer;
        this.quoter = quoter;
        this.llm = llm;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        boolean byLlm = llm.has(Role.WRITER);
        String by = byLlm ? llm.name(Role.WRITER) : "quoting";
        Written written =
                byLlm ? writer.write(inquiry, budget) : new Written(quoter.quote(search), search.proposal(), null);
        Inquiry next = inquiry.with(search.proposing(written.proposal()));
        if (written.isDecline()) {
            return result(next, "by", by, "declined", true, "note", written.note());
        }
        String text =
                inquiry.isGated() ? Markup.withoutCitations(written.text()).strip() : written.text();
        return result(
                next.adding(new Draft(text, search.passages(), inquiry.repairs(), null)),
                "by",
                by,
                "words",
                Words.count(text),
                "note",
                written.note());
    }
}
