package dev.plumbline.documents.connectors;

import dev.plumbline.testing.Postgres;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("full")
class FeedSourcesOnPostgresTest extends FeedSourcesTest {
    private Postgres postgres;

    @Override
    String database() throws Exception {
        postgres = new Postgres();
        return "database.url=" + postgres.url("postgres") + "\ndatabase.user=plumbline";
    }

    @AfterAll
    @Override
    void stop() throws Exception {
        super.stop();
        postgres.close();
    }
}
