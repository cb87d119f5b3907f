package dev.plumbline.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.text.Markup;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/** {@code plumbline audit}. */
@CommandLine.Command(
        name = "audit",
        sortOptions = false,
        description = "Follow the audit topic as a live table. Stop with Ctrl-C.")
final class AuditCommand extends BrokerCommand implements Runnable {
    private static final String ROW = "%-8s  %-9s  %-9s  %-6s  %-6s  %8s  %7s  %-8s  %s";

    @CommandLine.Option(
            names = "--status",
            paramLabel = "STATUS",
            split = ",",
            description = "Only answered, not_found, off_topic or withheld.")
    List<Status> statuses = new ArrayList<>();

    @CommandLine.Option(
            names = "--verdict",
            paramLabel = "VERDICT",
            split = ",",
            description = "Only first drafts with this verdict: PASS, WARN, FAIL or UNCHECKED.")
    List<Check.Verdict> verdicts = new ArrayList<>();

    @CommandLine.Option(
            names = "--failed",
            description = "Only those whose answer or first draft the judge did not pass.")
    boolean failed;

    @CommandLine.Option(names = "--contains", paramLabel = "TEXT", description = "Only questions with this text.")
    String contains = "";

    @CommandLine.Option(names = "--from-beginning", description = "Start with the records already on the topic.")
    boolean fromBeginning;

    @CommandLine.Option(names = "--no-follow", description = "Print the records already on the topic, and stop.")
    boolean noFollow;

    @CommandLine.Option(names = "--limit", paramLabel = "N", description = "Stop after this many rows.")
    long limit = Long.MAX_VALUE;

    @CommandLine.Option(names = "--json", description = "Print each record whole, as a line of JSON.")
    boolean json;

    @Override
    public void run() {
        PrintWriter out = command().getOut();
        Runnable header = () -> (json ? command().getErr() : out)
                .println(
                        json
                                ? "Reading the audit topic."
                                : ROW.formatted(
                                        "TIME",
                                        "STATUS",
                                        "DRAFT",
                                        "FAITH",
                                        "PASSED",
                                        "REWRITES",
                                        "MS",
                                        "ID",
                                        "QUESTION"));
        broker().readAudit(fromBeginning || noFollow, !noFollow, header, audit -> {
            if (isWanted(audit)) {
                out.println(json ? audit.toString() : row(audit));
                limit--;
            }
            return limit > 0 && !out.checkError();
        });
    }

    private boolean isWanted(JsonNode audit) {
        return audit.hasNonNull("schemaVersion")
                && (statuses.isEmpty()
                        || statuses.stream()
                                .anyMatch(status -> status.label()
                                        .equals(audit.path("status").asText())))
                && (verdicts.isEmpty()
                        || verdicts.stream()
                                .anyMatch(verdict -> verdict.name()
                                        .equals(audit.at("/draftCheck/verdict").asText())))
                && (!failed
                        || !audit.at("/scores/passed").asBoolean(true)
                        || !audit.at("/draftScores/passed").asBoolean(true))
                && audit.path("question")
                        .asText("")
                        .toLowerCase(Locale.ROOT)
                        .contains(contains.toLowerCase(Locale.ROOT));
    }

    private static String row(JsonNode audit) {
        JsonNode faithfulness = audit.at("/draftCheck/faithfulness");
        String bot = audit.path("bot").asText(Transcript.OWN_BOT);
        JsonNode passed = audit.at("/scores/passed");
        return Terminal.safe(ROW.formatted(
                DateTimeFormatter.ofPattern("HH:mm:ss")
                        .format(Instant.parse(audit.path("time").asText()).atZone(ZoneId.systemDefault())),
                audit.path("status").asText(),
                audit.at("/draftCheck/verdict").asText("-"),
                faithfulness.isNumber() ? Json.round(faithfulness.asDouble()) : "-",
                passed.isBoolean() ? (passed.asBoolean() ? "yes" : "no") : "-",
                audit.at("/usage/rewrites").asInt(),
                audit.at("/usage/millis").asLong(),
                audit.path("id").asText().replaceFirst("^chatcmpl-", "").replaceFirst("(.{8}).+", "$1"),
                Markup.oneLine((bot.equals(Transcript.OWN_BOT) ? "" : "[" + bot + "] ")
                                + audit.path("question").asText(""))
                        .replaceFirst("(.{69}).{2,}", "$1…")));
    }
}
