package dev.plumbline.records;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.access.Caller;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The slim row that each answer has, for listing and searching. */
@Component
public class AnswerIndex {

    /** {@code verdict} and {@code faithfulness} describe the first draft. */
    public record Entry(
            String id,
            Instant time,
            String status,
            String question,
            @Nullable String verdict,
            @Nullable Double faithfulness,
            int rewrites,
            long millis,
            @Nullable Double cost,
            @Nullable Caller caller,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withdrawn,
            String bot,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String version) {
        /** Where the next page starts, when this entry ends one. */
        public String cursor() {
            return time.toEpochMilli() + ":" + id;
        }
    }

    /** A blank field lets everything through. {@code q} is words that the question or the answer must have, and {@code unfaithful} asks for first drafts with a claim that is not supported. */
    public record Filter(
            @Nullable String q,
            @Nullable String status,
            @Nullable String verdict,
            @Nullable String caller,
            @Nullable String via,
            @Nullable String gap,
            @Nullable String bot,
            @Nullable String version,
            @Nullable String feedback,
            @Nullable String judge,
            boolean unfaithful,
            Instant since,
            @Nullable Instant until) {

        List<String> words() {
            return Pattern.compile("[\\s\\p{Cc}]+")
                    .splitAsStream(requireNonNullElse(q, ""))
                    .filter(word -> !word.isEmpty())
                    .limit(20)
                    .toList();
        }

        boolean findsWordsIn(Answer answer) {
            String text = wordsOf(answer);
            return words().stream()
                    .allMatch(word -> word.equals(answer.id()) || text.contains(word.toLowerCase(Locale.ROOT)));
        }
    }

    /** How many questions a caller asked, and how many of them were answered. */
    public record CallerTotals(String name, String via, int questions, int answered) {}

    private static final Map<String, String> FEEDBACK =
            new TreeMap<>(Map.of("helpful", "helpful", "unhelpful", "NOT helpful", "commented", "comment <> ''"));

    private final AuditSettings settings;
    private final JdbcClient jdbc;

    AnswerIndex(JdbcClient jdbc, AuditSettings settings) {
        this.settings = settings;
        this.jdbc = jdbc;
    }

    void add(Transcript transcript, Caller caller) {
        Optional<Caller> named = Optional.of(caller).filter(any -> settings.callers());
        Answer answer = transcript.answer();
        Check draft = transcript.draftCheck();
        jdbc.sql(
                        "INSERT INTO ledger (id, created_at, status, question, words, verdict, faithfulness, rewrites, millis, cost, from_web, caller, via, bot, version, tallied) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        answer.id(),
                        transcript.time().toEpochMilli(),
                        answer.status().label(),
                        answer.question(),
                        wordsOf(answer),
                        draft == null ? null : draft.verdict().name(),
                        draft == null ? null : draft.faithfulness(),
                        answer.usage().rewrites(),
                        answer.usage().millis(),
                        answer.usage().cost(),
                        answer.fromWeb() ? 1 : 0,
                        named.map(Caller::name).orElse(null),
                        named.map(Caller::via).orElse(null),
                        transcript.bot(),
                        Optional.ofNullable(transcript.observed())
                                .map(Transcript.Observed::version)
                                .orElse(""),
                        transcript.observed() == null ? 0 : -1)
                .update();
    }

    void withdraw(String id) {
        jdbc.sql("UPDATE ledger SET withdrawn = 1 WHERE id = ?").param(id).update();
    }

    private static String wordsOf(Answer answer) {
        return (answer.question() + " " + answer.answer()).toLowerCase(Locale.ROOT);
    }

    public Optional<Caller> callerOf(String id) {
        return jdbc.sql("SELECT * FROM ledger WHERE id = ?")
                .param(id)
                .query(this::entry)
                .optional()
                .map(Entry::caller);
    }

    /** Those who asked Plumbline most first. */
    public List<CallerTotals> callers(Instant since, int most) {
        return !settings.callers()
                ? List.of()
                : jdbc.sql("""
                                SELECT caller AS name, via, count(*) AS questions, count(*) FILTER (WHERE status = 'answered') AS answered
                                FROM ledger WHERE bot = 'plumbline' AND created_at >= ? AND via IS NOT NULL GROUP BY caller, via ORDER BY questions DESC, caller LIMIT ?""")
                        .params(since.toEpochMilli(), most)
                        .query(CallerTotals.class)
                        .list();
    }

    /** Newest first, from just after the cursor. */
    private List<Entry> page(Filter filter, @Nullable String cursor, int limit) {
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").add("created_at >= ?");
        List<Object> values = new ArrayList<>(List.of(filter.since().toEpochMilli()));
        if (cursor != null) {
            if (!cursor.matches("\\d{1,18}:.+")) {
                throw Problem.invalid("\"before\" must be the \"next\" of the page before.");
            }
            where.add("(created_at, id) < (?, ?)");
            values.addAll(List.of(
                    Long.parseLong(cursor.substring(0, cursor.indexOf(':'))),
                    cursor.substring(cursor.indexOf(':') + 1)));
        }
        Json.object(
                        "caller",
                        settings.callers() ? filled(filter.caller()) : null,
                        "via",
                        filled(filter.via()),
                        "gap",
                        filled(filter.gap()),
                        "bot",
                        filled(filter.bot()),
                        "version",
                        filled(filter.version()),
                        "status",
                        choice(
                                "status",
                                filter.status(),
                                Arrays.stream(Status.values())
                                        .map(Status::label)
                                        .toList()),
                        "verdict",
                        choice(
                                "verdict",
                                filter.verdict(),
                                Arrays.stream(Check.Verdict.values())
                                        .map(Enum::name)
                                        .toList()))
                .forEach((column, value) -> {
                    where.add(column + " = ?");
                    values.add(value);
                });
        if (filter.until() != null) {
            where.add("created_at < ?");
            values.add(filter.until().toEpochMilli());
        }
        if (filter.unfaithful()) {
            where.add("faithfulness < 1");
        }
        Optional.ofNullable(choice("feedback", filter.feedback(), List.copyOf(FEEDBACK.keySet())))
                .ifPresent(kind -> where.add("id IN (SELECT id FROM feedback WHERE " + FEEDBACK.get(kind) + ")"));
        Optional.ofNullable(choice("judge", filter.judge(), List.of("passed", "failed")))
                .ifPresent(verdict -> where.add("passed = " + (verdict.equals("passed") ? 1 : 0)));
        filter.words().forEach(word -> {
            where.add("(words LIKE ? ESCAPE '!' OR id = ?)");
            values.addAll(List.of("%" + word.toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%", word));
        });
        return jdbc.sql("SELECT * FROM ledger" + where + " ORDER BY created_at DESC, id DESC LIMIT " + limit)
                .params(values)
                .query(this::entry)
                .list();
    }

    /** Every entry after the cursor that passes, read a page at a time. A wrong filter is thrown at once. */
    Stream<Entry> all(Filter filter, @Nullable String cursor, int pageSize) {
        return Stream.iterate(
                        page(filter, cursor, pageSize),
                        page -> !page.isEmpty(),
                        page -> page(filter, page.get(page.size() - 1).cursor(), pageSize))
                .flatMap(List::stream);
    }

    private static @Nullable String filled(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.replace('\0', ' ');
    }

    private static @Nullable String choice(String name, @Nullable String value, List<String> allowed) {
        return value == null || value.isBlank()
                ? null
                : allowed.stream()
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() ->
                                Problem.invalid("\"" + name + "\" must be one of " + String.join(", ", allowed) + "."));
    }

    private Entry entry(ResultSet row, int number) throws SQLException {
        return new Entry(
                row.getString("id"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                row.getString("status"),
                row.getString("question"),
                row.getString("verdict"),
                (Double) row.getObject("faithfulness"),
                row.getInt("rewrites"),
                row.getLong("millis"),
                (Double) row.getObject("cost"),
                callerIn(row, settings),
                row.getInt("withdrawn") == 1,
                row.getString("bot"),
                row.getString("version"));
    }

    /** From the columns caller and via; null when callers are not named. */
    static @Nullable Caller callerIn(ResultSet row, AuditSettings settings) throws SQLException {
        return settings.callers() && row.getString("via") != null
                ? new Caller(row.getString("caller"), row.getString("via"))
                : null;
    }
}
