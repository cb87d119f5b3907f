package dev.plumbline.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.Priority;
import dev.plumbline.tabular.Row;
import dev.plumbline.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks many answers, a few at a time, and hands over the results in the order of the rows. */
@Component
public class CheckBatch {

    /** A row's Check, with its fields at the top level; or why the row has none. */
    public record Result(
            int row,
            long line,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer sheetRow,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String id,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String answer,

            @JsonUnwrapped @Nullable Check check,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String error) {}

    /**
     * The totals.
     *
     * @param faithfulness the mean over the rows that have one
     */
    public record Summary(
            int rows,
            int errors,
            Map<Check.Verdict, Integer> verdicts,
            @Nullable Double faithfulness) {

        public int count(Check.Verdict verdict) {
            return verdicts.getOrDefault(verdict, 0);
        }
    }

    public record Checked(Summary summary, List<Result> results) {}

    private final ClaimChecker checker;
    private final int atOnce;

    CheckBatch(ClaimChecker checker, InferenceScheduler scheduler) {
        this.checker = checker;
        this.atOnce = Math.min(8, scheduler.threads() + 1);
    }

    /**
     * The rows that the deadline leaves unchecked get an error, so that the others' results are not lost.
     *
     * @param findPassages for a row whose cell of contexts is empty
     */
    public Checked checkAll(List<Row> rows, UnaryOperator<CheckRequest> findPassages, Principal caller) {
        List<Result> results = new ArrayList<>();
        Map<String, String> told = new ConcurrentHashMap<>(); // a cause that many rows share is logged once
        Function<Problem, String> wording = problem -> told.computeIfAbsent(
                problem.detail(), cause -> caller.told(problem).detail());
        return new Checked(
                checker.inTime(() -> run(rows, row -> check(row, findPassages, wording), results::add)), results);
    }

    public Summary run(List<Row> rows, Consumer<Result> out) {
        return run(rows, row -> check(row, UnaryOperator.identity(), Problem::detail), out);
    }

    private Summary run(List<Row> rows, Function<Row, Result> checkRow, Consumer<Result> out) {
        Map<Check.Verdict, Integer> verdicts = new EnumMap<>(Check.Verdict.class);
        DoubleSummaryStatistics faithfulness = new DoubleSummaryStatistics();
        ExecutorService threads = Executors.newFixedThreadPool(atOnce, Threads.daemons("batch"));
        try {
            Deque<CompletableFuture<Result>> pending = new ArrayDeque<>();
            rows.forEach(row -> pending.add(CompletableFuture.supplyAsync(
                    () -> checkRow.apply(row), task -> threads.execute(Cancellation.carried(task)))));
            while (!pending.isEmpty()) {
                Result result = pending.remove().join();
                Check check = result.check();
                if (check != null) {
                    verdicts.merge(check.verdict(), 1, Integer::sum);
                    Optional.ofNullable(check.faithfulness()).ifPresent(faithfulness::accept);
                }
                out.accept(result);
            }
        } finally {
            threads.shutdownNow();
        }
        int checked = verdicts.values().stream().mapToInt(Integer::intValue).sum();
        return new Summary(
                rows.size(),
                rows.size() - checked,
                verdicts,
                faithfulness.getCount() == 0 ? null : faithfulness.getAverage());
    }

    private Result check(Row row, UnaryOperator<CheckRequest> findPassages, Function<Problem, String> wording) {
        String id = null;
        try {
            id = row.text(List.of("id")).filter(text -> !text.isBlank()).orElse(null);
            Cancellation.check();
            CheckRequest request = CheckLimits.requireSize(CheckRequest.of(row));
            if (Words.isBlank(request.answer())) {
                throw Problem.invalid("The answer is empty.");
            }
            return new Result(
                    row.number(),
                    row.line(),
                    row.sheetRow(),
                    id,
                    request.answer(),
                    checker.check(
                            row.isEmptyCell(CheckRequest.CONTEXTS) ? findPassages.apply(request) : request,
                            Priority.JUDGE),
                    null);
        } catch (RuntimeException failure) {
            return new Result(
                    row.number(), row.line(), row.sheetRow(), id, null, null, wording.apply(Problem.of(failure)));
        }
    }
}
