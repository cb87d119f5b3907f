package dev.plumbline.endpoints.http;

import static dev.plumbline.endpoints.http.Parameters.given;
import static dev.plumbline.endpoints.http.Parameters.number;
import static dev.plumbline.endpoints.http.Parameters.time;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.Exports;
import dev.plumbline.audit.GapPlacer;
import dev.plumbline.audit.Gaps;
import dev.plumbline.audit.HourlyTotals;
import dev.plumbline.audit.Labels;
import dev.plumbline.audit.ReviewQueue;
import dev.plumbline.base.Json;
import dev.plumbline.records.AnswerIndex;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.FailedQuestions;
import dev.plumbline.records.Period;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What the audit page shows. Without {@code days}, the totals cover a week, and the lists all that is recorded. */
@RestController
public class AuditController {
    /** The Content-Disposition of every export, by which the access log knows one. */
    public static final String EXPORT = "attachment";

    private static final int MOST_DAYS = 366;

    private final FailedQuestions failures;
    private final AnswerStore answers;
    private final AnswerIndex answerIndex;
    private final HourlyTotals hours;
    private final ReviewQueue queue;
    private final Gaps gaps;
    private final GapPlacer placer;
    private final Exports exports;
    private final Labels labels;

    AuditController(
            AnswerIndex answerIndex,
            HourlyTotals hours,
            ReviewQueue queue,
            Gaps gaps,
            GapPlacer placer,
            Exports exports,
            Labels labels,
            AnswerStore answers,
            FailedQuestions failures) {
        this.failures = failures;
        this.answers = answers;
        this.labels = labels;
        this.answerIndex = answerIndex;
        this.hours = hours;
        this.queue = queue;
        this.gaps = gaps;
        this.placer = placer;
        this.exports = exports;
    }

    @GetMapping("/api/v1/answers")
    Map<String, Object> list(
            HttpServletRequest request,
            @RequestParam(required = false) @Nullable String before,
            @RequestParam(defaultValue = "25") String limit) {
        int most = number("limit", limit, 500);
        List<AnswerIndex.Entry> page = answers.entries(filter(request), before, most + 1, scope(request))
                .limit(most + 1L)
                .toList();
        return Json.object(
                "answers",
                page.stream().limit(most).toList(),
                "next",
                page.size() <= most ? null : page.get(most - 1).cursor());
    }

    @GetMapping("/api/v1/audit/summary")
    Map<String, Object> summary(HttpServletRequest request, @RequestParam(defaultValue = "7") String days) {
        Period period = Period.ofDays(number("days", days, MOST_DAYS));
        return Json.object(
                "buckets",
                hours.over(period, given(request, "bot"), given(request, "version")),
                "feedback",
                labels.count(period.start(), given(request, "bot")),
                "failed",
                requireNonNullElse(given(request, "bot"), Transcript.OWN_BOT).equals(Transcript.OWN_BOT)
                        ? failures.count(period.start())
                        : 0,
                "review",
                queue.agreement(since(request)));
    }

    @GetMapping("/api/v1/audit/bots")
    Map<String, Object> bots(
            @RequestParam(defaultValue = "7") String days, @RequestParam(defaultValue = "25") String limit) {
        return Map.of("bots", hours.byBot(Period.ofDays(number("days", days, MOST_DAYS)), number("limit", limit, 500)));
    }

    @GetMapping("/api/v1/audit/callers")
    Map<String, Object> callers(HttpServletRequest request, @RequestParam(defaultValue = "25") String limit) {
        return Map.of("callers", answerIndex.callers(since(request), number("limit", limit, 500)));
    }

    @GetMapping("/api/v1/audit/failures")
    Map<String, Object> failures(HttpServletRequest request, @RequestParam(defaultValue = "25") String limit) {
        return Map.of("failures", failures.latest(since(request), number("limit", limit, 500), scope(request)));
    }

    @GetMapping("/api/v1/audit/queue")
    Map<String, Object> queue(HttpServletRequest request) {
        return Map.of("items", queue.items(since(request), given(request, "bot"), 10, scope(request)));
    }

    @GetMapping("/api/v1/audit/gaps")
    Map<String, Object> gaps(HttpServletRequest request, @RequestParam(defaultValue = "25") String limit) {
        placer.placeTheRest();
        return Map.of("gaps", gaps.ranked(since(request), number("limit", limit, 500)));
    }

    @DeleteMapping("/api/v1/audit/gaps/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void dismiss(@PathVariable String id) {
        gaps.dismiss(id);
    }

    @PostMapping("/api/v1/audit/gaps/{id}/restore")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restore(@PathVariable String id) {
        gaps.restore(id);
    }

    @GetMapping("/api/v1/audit/answers.csv")
    void csv(HttpServletRequest request, HttpServletResponse response) throws IOException {
        download(exports.csv(filter(request), scope(request)), "text/csv", response);
    }

    @GetMapping("/api/v1/audit/questions.jsonl")
    void dataSet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        download(exports.dataSet(filter(request), scope(request)), "application/x-ndjson", response);
    }

    @GetMapping("/api/v1/labels")
    void labels(HttpServletRequest request, HttpServletResponse response) throws IOException {
        download(labels.export(since(request), scope(request)).map(Json::write), "application/x-ndjson", response);
    }

    public static void download(Stream<String> lines, String type, HttpServletResponse response) throws IOException {
        response.setContentType(type + ";charset=UTF-8");
        response.setHeader("Content-Disposition", EXPORT);
        PrintWriter out = response.getWriter();
        lines.forEachOrdered(line -> out.print(line + "\r\n"));
    }

    private static AnswerIndex.Filter filter(HttpServletRequest request) {
        return new AnswerIndex.Filter(
                request.getParameter("q"),
                request.getParameter("status"),
                request.getParameter("verdict"),
                request.getParameter("caller"),
                request.getParameter("via"),
                request.getParameter("gap"),
                request.getParameter("bot"),
                request.getParameter("version"),
                request.getParameter("feedback"),
                request.getParameter("judge"),
                "true".equals(request.getParameter("unfaithful")),
                requireNonNullElse(time(request, "from"), since(request)),
                time(request, "to"));
    }

    private static Instant since(HttpServletRequest request) {
        String days = request.getParameter("days");
        return days == null
                ? Instant.EPOCH
                : Period.ofDays(number("days", days, MOST_DAYS)).start();
    }

    private static Scope scope(HttpServletRequest request) {
        return Principals.of(request).scope();
    }
}
