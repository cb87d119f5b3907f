package dev.plumbline.records;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import java.time.Instant;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which documents each answer cites, for counting. */
@Component
public class Citations implements Erasable {
    private final JdbcClient jdbc;

    Citations(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(Transcript transcript) {
        transcript.answer().citations().stream()
                .map(Answer.Citation::source)
                .distinct()
                .forEach(source -> jdbc.sql("INSERT INTO cited (id, source, created_at) VALUES (?, ?, ?)")
                        .params(
                                transcript.answer().id(),
                                source,
                                transcript.time().toEpochMilli())
                        .update());
    }

    /** For each document that was cited since the time, by how many answers. */
    public Map<String, Integer> since(Instant time) {
        return jdbc
                .sql("SELECT source, count(*) FROM cited WHERE created_at >= ? GROUP BY source")
                .param(time.toEpochMilli())
                .query((row, number) -> Map.entry(row.getString(1), row.getInt(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public void forget(String answerId) {
        jdbc.sql("DELETE FROM cited WHERE id = ?").param(answerId).update();
    }
}
