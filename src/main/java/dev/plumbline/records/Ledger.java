package dev.plumbline.records;

import static java.util.Objects.requireNonNullElse;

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
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The slim row that each answer has, for listing and searching. */
@Component
public class Ledger {
    private static final int PAGE = 500;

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
            @Nullable Double cost) {
        /** Where the next page starts, when this entry ends one. */
        public String cursor() {
            return time.toEpochMilli() + ":" + id;
        }
    }

    /** A blank field lets everything through. {@code q} is words that the question or the answer must have. */
    public record Filter(
            @Nullable String q,
            @Nullable String status,
            @Nullable String verdict) {}

    private final JdbcClient jdbc;

    Ledger(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(Transcript transcript) {
        Answer answer = transcript.answer();
        Check draft = transcript.draftCheck();
        jdbc.sql(
                        "INSERT INTO ledger (id, created_at, status, question, words, verdict, faithfulness, rewrites, millis, cost, from_web) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        answer.id(),
                        transcript.time().toEpochMilli(),
                        answer.status().label(),
                        answer.question(),
                        (answer.question() + " " + answer.answer()).toLowerCase(Locale.ROOT),
                        draft == null ? null : draft.verdict().name(),
                        draft == null ? null : draft.faithfulness(),
                        answer.usage().rewrites(),
                        answer.usage().millis(),
                        answer.usage().cost(),
                        answer.fromWeb() ? 1 : 0)
                .update();
    }

    /** Newest first, from just after the cursor. */
    public List<Entry> page(Filter filter, @Nullable String cursor, int limit) {
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        List<Object> values = new ArrayList<>();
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
        Pattern.compile("[\\s\\p{Cc}]+")
                .splitAsStream(requireNonNullElse(filter.q(), ""))
                .filter(word -> !word.isEmpty())
                .limit(20)
                .forEach(word -> {
                    where.add("(words LIKE ? ESCAPE '!' OR id = ?)");
                    values.addAll(List.of("%" + word.toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%", word));
                });
        return jdbc.sql("SELECT * FROM ledger" + where + " ORDER BY created_at DESC, id DESC LIMIT " + limit)
                .params(values)
                .query(Ledger::entry)
                .list();
    }

    /** Every entry that passes, read a page at a time. A wrong filter is thrown at once. */
    public Stream<Entry> all(Filter filter) {
        return Stream.iterate(
                        page(filter, null, PAGE),
                        page -> !page.isEmpty(),
                        page -> page(filter, page.get(page.size() - 1).cursor(), PAGE))
                .flatMap(List::stream);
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

    private static Entry entry(ResultSet row, int number) throws SQLException {
        return new Entry(
                row.getString("id"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                row.getString("status"),
                row.getString("question"),
                row.getString("verdict"),
                (Double) row.getObject("faithfulness"),
                row.getInt("rewrites"),
                row.getLong("millis"),
                (Double) row.getObject("cost"));
    }
}
