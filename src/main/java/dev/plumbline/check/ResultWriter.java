package dev.plumbline.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Spreadsheet;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes each result as soon as it is known, so that an interrupted run keeps what it had done. */
public final class ResultWriter implements AutoCloseable {

    private final PrintWriter out;
    private final boolean ownsOutput;
    private final Function<CheckBatch.Result, String> format;

    private ResultWriter(PrintWriter out, boolean ownsOutput, Function<CheckBatch.Result, String> format) {
        this.out = out;
        this.ownsOutput = ownsOutput;
        this.format = format;
    }

    public static ResultWriter to(@Nullable Path file, PrintWriter console, boolean readable) {
        if (file == null) {
            return new ResultWriter(console, false, readable ? ResultWriter::readable : Json::write);
        }
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            PrintWriter out = new PrintWriter(Files.newBufferedWriter(file));
            if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
                return new ResultWriter(out, true, Json::write);
            }
            out.println(Spreadsheet.row("row", "id", "verdict", "faithfulness", "risk", "claims", "faults", "error"));
            return new ResultWriter(out, true, ResultWriter::csv);
        } catch (IOException e) {
            throw new Problem(Problem.Kind.INVALID, file + " cannot be written. Choose another place with --out.", e);
        }
    }

    public void write(CheckBatch.Result result) {
        out.println(format.apply(result));
        if (out.checkError()) { // this also flushes
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "The results cannot be written: the disk is full, or the pipe is closed.");
        }
    }

    private static String readable(CheckBatch.Result result) {
        Check check = result.check();
        if (check == null) {
            return "ERROR";
        }
        Double faithfulness = check.faithfulness();
        StringBuilder text = new StringBuilder(check.verdict().name())
                .append(faithfulness == null ? "" : "  faithfulness " + Json.round(faithfulness));
        for (CheckedClaim claim : check.claims()) {
            text.append("%n%n%-13s %s%n%13s %s"
                    .formatted(claim.support().label(), Markup.oneLine(claim.text()), "", claim.reason()));
            claim.evidence()
                    .forEach(each ->
                            text.append("%n%13s [%d] \"%s\"".formatted("", each.n(), Markup.oneLine(each.quote()))));
        }
        return text.toString();
    }

    private static String csv(CheckBatch.Result result) {
        Check check = result.check();
        if (check == null) {
            return Spreadsheet.row(result.row(), result.id(), "ERROR", null, null, null, null, result.error());
        }
        String faults = check.claims().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .map(CheckedClaim::describe)
                .collect(joining("\n"));
        return Spreadsheet.row(
                result.row(),
                result.id(),
                check.verdict(),
                check.faithfulness(),
                check.risk(),
                check.claims().size(),
                faults,
                null);
    }

    @Override
    public void close() {
        if (ownsOutput) {
            out.close();
        }
    }
}
