package dev.plumbline.records;

import dev.plumbline.base.Problem;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps an answer from being deleted while something about it is stored, which would then outlive it. */
@Component
public class AnswerLock {
    private final JdbcClient jdbc;

    AnswerLock(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it first in a transaction. It locks the answer's row until that ends. */
    public void hold(String id) {
        if (jdbc.sql("UPDATE answers SET status = status WHERE id = ?")
                        .param(id)
                        .update()
                == 0) {
            throw new Problem(Problem.Kind.NOT_FOUND, "The answer \"" + id + "\" has just been deleted.");
        }
    }
}
