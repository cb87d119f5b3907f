package dev.plumbline.llm;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.CannotGetJdbcConnectionException;

class FaultTest {
    private static Fault of(Exception failure) {
        return Fault.of(failure, new Endpoint(Provider.OPENAI, "http://llm.invalid/v1", "m", ""), Role.WRITER);
    }

    @Test
    void aDatabaseThatCannotCountTheBudgetIsNotTakenForAFailingLlm() {
        ConnectException refused = new ConnectException("refused");
        Fault database = of(new CannotGetJdbcConnectionException("No connection", new SQLException(refused)));
        assertThat(database.problem().detail()).isEqualTo("The database failed: refused");
        assertThat(database.passing()).isFalse();
        assertThat(of(refused).problem().detail()).contains("LLM", "cannot be reached");
    }
}
