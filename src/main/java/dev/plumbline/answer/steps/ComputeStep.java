package dev.plumbline.answer.steps;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.Evidence;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.tabular.query.Sandbox;
import dev.plumbline.text.Computed;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Runs the writer's query, and hands the result back to it as evidence. A query that fails, or finds no row, gets one more try. */
@Component("compute")
public class ComputeStep extends Step {
    private static final int LONGEST_SAMPLE_CELL = 60;

    ComputeStep() {
        super("compute");
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Stage.Querying querying = inquiry.at(Stage.Querying.class);
        Answerer.Brief brief = querying.graded().brief();
        Answerer.Table table = brief.tables().get(querying.sql().table() - 1);
        String source = table.hit().passage().source();
        String sql = querying.sql().text();
        boolean isLastTry = !brief.faults().isEmpty();
        try {
            Sandbox.Result result = Sandbox.run(table.loaded(), sql);
            Computed computed = new Computed(source, result.sql(), result.rowsUsed(), result.unreadCells());
            List<Hit> hits = Stream.concat(
                            Stream.of(table.hit().giving(asPassage(table, result, computed))),
                            querying.graded().hits().stream()
                                    .filter(hit -> hit.passage().computed() == null && !isPartOf(table, hit)))
                    .toList();
            boolean mayRetry = result.rowsUsed() == 0 && !isLastTry;
            return new Result(
                    inquiry.now(new Stage.Graded(
                            brief.with(
                                    new Evidence(hits.stream().map(Hit::passage).toList()),
                                    mayRetry ? brief.tables() : List.of(),
                                    mayRetry
                                            ? List.of(
                                                    sql
                                                            + "\nNo row meets its condition. If a value may be spelt otherwise, try again; else answer from its result.")
                                            : List.of()),
                            hits)),
                    new StepDetail.Queried(source, result.sql(), result.rowsUsed(), null));
        } catch (Sandbox.Failed failure) {
            return new Result(
                    isLastTry
                            ? declined(inquiry)
                            : inquiry.now(new Stage.Graded(
                                    brief.with(
                                            brief.evidence(),
                                            brief.tables(),
                                            List.of(sql + "\nIt failed: " + failure.getMessage())),
                                    querying.graded().hits())),
                    new StepDetail.Queried(source, sql, null, failure.getMessage()));
        }
    }

    /** No other search follows, since some of the rows could only give a wrong figure. What has been sent stands. */
    private static Inquiry declined(Inquiry inquiry) {
        return inquiry.sent().isEmpty()
                ? inquiry.ending(
                        new Outcome.Declined(Status.NOT_FOUND, inquiry.notice(Status.NOT_FOUND.text), List.of()))
                : inquiry.withPartialDraft();
    }

    /** Some of the table's rows would only distract from a result over all of them. */
    private static boolean isPartOf(Answerer.Table table, Hit hit) {
        Passage own = table.hit().passage();
        return hit.equals(table.hit())
                || (own.tableRows() > 0
                        && hit.passage().tableRows() == own.tableRows()
                        && hit.passage().source().equals(own.source()));
    }

    /** All that the writer, the judge and the reader need to tell whether the result answers the question. */
    private static Passage asPassage(Answerer.Table table, Sandbox.Result result, Computed computed) {
        String text = "The result of a query on a table:\n\n"
                + (result.result().size() > 1 ? asTable(result.result(), Integer.MAX_VALUE) : "It has no rows.")
                + "\n\nThe query used " + computed.rows() + " of the table's "
                + table.loaded().rows() + " rows."
                + (computed.unreadCells() == 0
                        ? ""
                        : " " + computed.unreadCells() + " cells in its columns could not be read, and count as empty.")
                + "\n\n````sql\n" + computed.sql() + "\n````\n\n" + table.description()
                + (computed.rows() == 0
                        ? ""
                        : "\n\nThe first rows that it used:\n\n" + asTable(result.sample(), LONGEST_SAMPLE_CELL));
        Passage hit = table.hit().passage();
        return new Passage(hit.source(), hit.title(), hit.page(), text, hit.date(), 0, computed);
    }

    private static String asTable(List<List<String>> rows, int longestCell) {
        List<String> lines = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> StringUtils.abbreviate(Markup.oneLine(cell).replace('\0', ' '), longestCell)
                                .replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |")))
                .collect(toCollection(ArrayList::new));
        lines.add(1, "|-".repeat(rows.get(0).size()) + "|");
        return String.join("\n", lines);
    }
}
