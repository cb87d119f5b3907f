package dev.plumbline.desk;

import dev.plumbline.testing.Postgres;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("full")
class DeskOnPostgresTest extends DeskTest {
    private Postgres postgres;

    @Override
    String database() throws Exception {
        postgres = new Postgres();
        return "database.url=" + postgres.url("postgres") + "\ndatabase.user=plumbline";
    }

    @AfterAll
    @Override
    void stop() {
        super.stop();
        postgres.close();
    }
}
