package dev.plumbline.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.plumbline.base.Problem;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.sqlite.SQLiteConfig;

/** Opens the SQLite database and brings its schema up to date. */
@Configuration(proxyBeanMethods = false)
public class Database {

    @Bean
    public HikariDataSource dataSource(DataFolder folder) {
        SQLiteConfig sqlite = new SQLiteConfig();
        sqlite.setJournalMode(SQLiteConfig.JournalMode.WAL);
        sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        // A transaction that starts by reading cannot wait for the write lock later, so take it at once.
        sqlite.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        sqlite.setBusyTimeout(30_000);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:sqlite:" + folder.root().resolve("plumbline.db").toUri());
        pool.setDataSourceProperties(sqlite.toProperties());
        pool.setMaximumPoolSize(8);
        try {
            migrate(pool, folder);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        return pool;
    }

    private static void migrate(DataSource pool, DataFolder folder) {
        Flyway flyway = Flyway.configure()
                .dataSource(pool)
                .locations("classpath:db/sqlite")
                .load();
        for (MigrationInfo applied : flyway.info().applied()) {
            if (applied.getState() == MigrationState.FUTURE_SUCCESS) {
                throw Problem.setup(
                        "The data in %s was written by a newer Plumbline (schema %s). Upgrade, or choose another folder with --data."
                                .formatted(folder.root(), applied.getVersion()));
            }
        }
        flyway.migrate();
    }
}
