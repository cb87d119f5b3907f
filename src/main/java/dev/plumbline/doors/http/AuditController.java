package dev.plumbline.doors.http;

import dev.plumbline.audit.Exports;
import dev.plumbline.audit.Gaps;
import dev.plumbline.audit.HourlyTotals;
import dev.plumbline.audit.Labels;
import dev.plumbline.audit.ReviewQueue;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.records.Ledger;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What the audit page shows. Each call costs about the same however many answers are recorded, a search aside. */
@RestController
class AuditController {
    private final Ledger ledger;
    private final HourlyTotals hours;
    private final ReviewQueue queue;
    private final Gaps gaps;
    private final Exports exports;
    private final Labels labels;

    AuditController(Ledger ledger, HourlyTotals hours, ReviewQueue queue, Gaps gaps, Exports exports, Labels labels) {
        this.labels = labels;
        this.ledger = ledger;
        this.hours = hours;
        this.queue = queue;
        this.gaps = gaps;
        this.exports = exports;
    }

    @GetMapping("/api/v1/answers")
    Map<String, Object> list(
            Ledger.Filter filter,
            @RequestParam(required = false) @Nullable String before,
            @RequestParam(defaultValue = "25") String limit) {
        int most = number("limit", limit, 500);
        List<Ledger.Entry> page = ledger.page(filter, before, most);
        return Json.object(
                "answers",
                page,
                "next",
                page.size() < most ? null : page.get(most - 1).cursor());
    }

    @GetMapping("/api/v1/audit/summary")
    Map<String, Object> summary(@RequestParam(defaultValue = "7") String days) {
        return Json.object("buckets", hours.since(number("days", days, 366)), "review", queue.agreement());
    }

    @GetMapping("/api/v1/audit/queue")
    Map<String, Object> queue() {
        return Map.of("items", queue.items(10));
    }

    @GetMapping("/api/v1/audit/gaps")
    Map<String, Object> gaps(@RequestParam(defaultValue = "25") String limit) {
        return Map.of("gaps", gaps.ranked(number("limit", limit, 500)));
    }

    @DeleteMapping("/api/v1/audit/gaps/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void dismiss(@PathVariable String id) {
        gaps.dismiss(id);
    }

    @GetMapping("/api/v1/audit/answers.csv")
    void csv(Ledger.Filter filter, HttpServletResponse response) throws IOException {
        download(exports.csv(filter), "text/csv", response);
    }

    @GetMapping("/api/v1/audit/questions.jsonl")
    void dataSet(Ledger.Filter filter, HttpServletResponse response) throws IOException {
        download(exports.dataSet(filter), "application/x-ndjson", response);
    }

    @GetMapping("/api/v1/labels")
    void labels(HttpServletResponse response) throws IOException {
        download(labels.export().map(Json::write), "application/x-ndjson", response);
    }

    private static void download(Stream<String> lines, String type, HttpServletResponse response) throws IOException {
        response.setContentType(type + ";charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment");
        PrintWriter out = response.getWriter();
        lines.forEachOrdered(line -> out.print(line + "\r\n"));
    }

    private static int number(String name, String text, int most) {
        if (!text.matches("[1-9]\\d{0,5}") || Integer.parseInt(text) > most) {
            throw Problem.invalid("\"" + name + "\" must be a whole number from 1 to " + most + ".");
        }
        return Integer.parseInt(text);
    }
}
