package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.quote.LocalRewriter;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Chooses the next search query. The question itself never changes, and a pass never costs a second LLM call. */
@Component("rewrite")
public class RewriteStep extends Step {
    private static final int LONGEST_QUERY = 300;

    private final LocalRewriter local;
    private final Llm llm;

    RewriteStep(LocalRewriter local, Llm llm) {
        super("rewrite");
        this.local = local;
        this.llm = llm;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        String proposal = search.proposal();
        if (proposal != null && !Words.isBlank(proposal) && !llm.isChosenFor(Role.REWRITER) && llm.has(Role.REWRITER)) {
            return rewritten(inquiry, firstLine(proposal), search.resolvedQuestion(), "the LLM that declined");
        }
        String spelt = local.spelt(search, inquiry.scope());
        if (!search.hasTried(spelt)) {
            return rewritten(inquiry, spelt, spelt, "spelling");
        }
        if (llm.isChosenFor(Role.REWRITER) || (llm.has(Role.REWRITER) && proposal == null)) {
            Reply reply = llm.ask(
                    Role.REWRITER,
                    "rewrite",
                    Map.of("question", inquiry.prompted(), "queries", Prompts.numbered("query", search.queries())),
                    budget);
            return rewritten(inquiry, firstLine(reply.text()), search.resolvedQuestion(), llm.name(Role.REWRITER));
        }
        String tidy = local.tidied(search.resolvedQuestion());
        return search.hasTried(tidy)
                ? rewritten(inquiry, local.expanded(search), search.resolvedQuestion(), "the corpus's words")
                : rewritten(inquiry, tidy, tidy, "rewording");
    }

    private static Result rewritten(Inquiry inquiry, String query, String resolvedQuestion, String by) {
        Search search = inquiry.search();
        if (Words.of(query).isEmpty() || search.hasTried(query)) {
            String why = Words.of(query).isEmpty() ? "was empty" : "repeats a query";
            return result(
                    inquiry.declining(Status.NOT_FOUND),
                    "query",
                    search.query(),
                    "by",
                    by,
                    "note",
                    "the rewrite " + why + ", so the query is kept and the search ends");
        }
        return result(inquiry.with(search.next(query, resolvedQuestion)), "query", query, "by", by);
    }

    /** Models put a query in quotes, after a label, or above an explanation. */
    private static String firstLine(String reply) {
        String line = reply.lines()
                .map(String::strip)
                .filter(each -> !each.isEmpty() && !each.endsWith(":") && !each.startsWith("```"))
                .findFirst()
                .orElse("");
        line = Markup.plain(line)
                .replaceAll("</?query[^>]*>", "")
                .replaceFirst("(?i)^(?:new |search |rewritten )*query: *", "")
                .replaceAll("^[\"“]|[\"”]$", "");
        return line.substring(
                0, line.offsetByCodePoints(0, Math.min(LONGEST_QUERY, line.codePointCount(0, line.length()))));
    }
}
