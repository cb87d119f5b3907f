package dev.plumbline.doors.http;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckBatch;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.index.IndexState;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Encodings;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** The step that checks what was posted: one answer, or a batch. */
@Component("checkDoor")
public class CheckDoor {
    static final int MOST_ROWS = 1000;

    private final ClaimChecker checker;
    private final CheckBatch batch;
    private final LocalModels models;
    private final IndexState index;

    CheckDoor(ClaimChecker checker, CheckBatch batch, LocalModels models, IndexState index) {
        this.checker = checker;
        this.batch = batch;
        this.models = models;
        this.index = index;
    }

    public Object check(Exchange exchange) {
        if (!models.isSettled()) {
            index.requireReady();
        }
        BodyFilter.Body body = BodyFilter.of(exchange);
        if (isOneObject(body)) {
            return checker.check(CheckRequest.of(Fields.parse(body.text())), Priority.ANSWER);
        }
        List<Row> rows = Tables.read(body.bytes(), CheckRequest.COLUMNS);
        if (rows.size() > MOST_ROWS) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The batch has " + rows.size() + " rows, and the limit is " + MOST_ROWS
                            + ". Split it, or use \"plumbline check\".");
        }
        List<CheckBatch.Result> results = new ArrayList<>();
        CheckBatch.Summary summary = batch.run(rows, results::add);
        return Json.object("summary", summary, "results", results);
    }

    /** JSON Lines may come under any content type; they show by a second line that starts an object. */
    private static boolean isOneObject(BodyFilter.Body body) {
        List<String> lines = Encodings.decode(body.bytes())
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        return !body.mediaType().matches(".*(?:csv|tab-separated-values|ndjson|jsonl|json-?lines)")
                && !lines.isEmpty()
                && lines.get(0).strip().startsWith("{")
                && !(lines.size() > 1 && lines.get(0).strip().endsWith("}"))
                && lines.stream().skip(1).noneMatch(line -> line.startsWith("{"));
    }
}
