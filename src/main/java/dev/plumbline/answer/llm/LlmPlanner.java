package dev.plumbline.answer.llm;

import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.quote.LocalPlanner;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the next query from an LLM. A pass that has already called one costs no second call. */
public final class LlmPlanner implements QueryPlanner {
    private static final int LONGEST_QUERY = 300;
    private static final int MOST_QUERIES = 3;
    private static final Pattern ITEM = Pattern.compile("^(?:[-*•]|\\d[.)]) ");

    private final Llm llm;
    private final LocalPlanner local;
    private final boolean alwaysAsks;

    /** With {@code alwaysAsks} the rewriter's own LLM is called, whatever query another role proposed. */
    public LlmPlanner(Llm llm, LocalPlanner local, boolean alwaysAsks) {
        this.llm = llm;
        this.local = local;
        this.alwaysAsks = alwaysAsks;
    }

    @Override
    public NextQuery next(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        String proposal = alwaysAsks ? null : search.proposal();
        if (proposal != null) {
            return Words.isBlank(proposal)
                    ? local.next(inquiry, budget)
                    : new NextQuery(queries(proposal), search.resolvedQuestion(), "the LLM that declined");
        }
        return local.respelt(inquiry).orElseGet(() -> {
            Reply reply = llm.ask(
                    Role.REWRITER,
                    "rewrite",
                    Map.of("question", inquiry.prompted(), "queries", Prompts.numbered("query", search.queries())),
                    budget);
            return new NextQuery(queries(reply.text()), search.resolvedQuestion(), llm.name(Role.REWRITER));
        });
    }

    /** Several queries stand on one line between bars, or in a list. Models also put a query in quotes, after a label, or above an explanation. */
    private static String queries(String reply) {
        List<String> lines = reply.lines()
                .map(String::strip)
                .filter(each -> !each.isEmpty() && !each.endsWith(":") && !each.startsWith("```"))
                .toList();
        return IntStream.range(0, lines.size())
                .filter(i -> i == 0 || ITEM.matcher(lines.get(i)).lookingAt())
                .mapToObj(i -> ITEM.matcher(lines.get(i)).replaceFirst(""))
                .flatMap(line -> Stream.of(line.split("\\|")))
                .map(LlmPlanner::query)
                .filter(query -> !Words.of(query).isEmpty())
                .distinct()
                .limit(MOST_QUERIES)
                .collect(joining(Search.BETWEEN_QUERIES));
    }

    private static String query(String written) {
        String line = Markup.plain(written)
                .replaceAll("</?query[^>]*>", "")
                .replaceFirst("(?i)^(?:new |search |rewritten )*query: *", "")
                .replaceAll("^[\"“]|[\"”]$", "");
        return line.substring(
                0, line.offsetByCodePoints(0, Math.min(LONGEST_QUERY, line.codePointCount(0, line.length()))));
    }
}
