package dev.plumbline.answer.llm;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes the next queries from an LLM that was given the rewriter's role by name, whatever another role proposed. */
public record LlmPlanner(Llm llm) implements QueryPlanner {

    @Override
    public Rewrite next(Inquiry inquiry, List<Query> proposals, Budget budget) {
        if (proposals.stream().anyMatch(query -> query.kind() == Query.Kind.DOCUMENT)) {
            return new Rewrite(proposals, "the answerer");
        }
        Reply reply = llm.ask(
                Role.REWRITER,
                "rewrite",
                Map.of(
                        "question",
                        Prompts.data(inquiry.question().withHistory()),
                        "queries",
                        Prompts.numbered("query", inquiry.search().queries())),
                budget);
        // The queries stand between bars, or in a list. Models also put them in quotes, under a lead-in, or above an
        // explanation.
        List<Unit> units =
                Layout.of(reply.text()).stream().filter(unit -> !unit.isTitle()).toList();
        Stream<String> lines = units.stream()
                .filter(unit -> unit.isListed()
                        || unit.position().paragraph()
                                == units.get(0).position().paragraph())
                .map(Unit::plain);
        return new Rewrite(
                Query.proposed(lines.flatMap(line -> Stream.of(line.split("\\|")))
                        .map(query -> query.strip().replaceAll("</?query[^>]*>|^[\"“]|[\"”]$", ""))),
                llm.name(Role.REWRITER));
    }
}
