package dev.plumbline.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.plumbline.base.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.sqlite.SQLiteConfig;

/** Opens the database, SQLite or PostgreSQL, and brings its schema up to date. */
@Configuration(proxyBeanMethods = false)
public class Database {
    private static final String FILE = "plumbline.db";

    @Bean
    public HikariDataSource dataSource(DataFolder folder, DatabaseSettings settings) {
        HikariDataSource pool = settings.isShared() ? postgres(settings) : sqlite(folder.root());
        try {
            migrate(
                    pool,
                    settings.isShared() ? "postgresql" : "sqlite",
                    settings.isShared() ? settings.toString() : folder.root().toString());
        } catch (RuntimeException e) {
            pool.close();
            throw settings.isShared() && !(e instanceof Problem) ? unusable(settings, e) : e;
        }
        return pool;
    }

    /** Describes the database, or throws why it cannot be used. */
    public static String probe(DatabaseSettings settings) {
        if (!settings.isShared()) {
            return "SQLite, in the data folder";
        }
        try (HikariDataSource pool = postgres(settings);
                Connection connection = pool.getConnection()) {
            return settings + ", version " + connection.getMetaData().getDatabaseMajorVersion();
        } catch (SQLException e) {
            throw unusable(settings, e);
        }
    }

    /** Reads from a server's database, which may be in use, and migrates nothing. Empty if there is none with that table. */
    public static <T> Optional<T> peek(
            Path data, DatabaseSettings settings, String table, Function<JdbcClient, T> reader) {
        if (!settings.isShared() && !Files.isRegularFile(data.resolve(FILE))) {
            return Optional.empty();
        }
        try (HikariDataSource pool = settings.isShared() ? postgres(settings) : sqlite(data);
                Connection connection = pool.getConnection();
                ResultSet found = connection.getMetaData().getTables(null, connection.getSchema(), table, null)) {
            return found.next() ? Optional.of(reader.apply(JdbcClient.create(pool))) : Optional.empty();
        } catch (SQLException e) {
            throw settings.isShared() ? unusable(settings, e) : Problem.of(e);
        }
    }

    /** Copies a data folder's SQLite database as it is at one moment, even while a server writes to it. */
    public static void backUp(Path data, Path copy) {
        requireSqlite(data);
        try (HikariDataSource pool = sqlite(data)) {
            JdbcClient.create(pool)
                    .sql("VACUUM INTO ?")
                    .param(copy.toAbsolutePath().toString())
                    .update();
        }
    }

    static void requireSqlite(Path data) {
        if (!Files.isRegularFile(data.resolve(FILE))) {
            throw Problem.invalid(
                    "There is no " + FILE + " in " + data.toAbsolutePath() + ". Name the data folder with --data.");
        }
    }

    private static HikariDataSource sqlite(Path folder) {
        SQLiteConfig sqlite = new SQLiteConfig();
        sqlite.setJournalMode(SQLiteConfig.JournalMode.WAL);
        sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        sqlite.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        // A transaction that starts by reading cannot wait for the write lock later, so take it at once.
        sqlite.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        sqlite.setBusyTimeout(30_000);
        sqlite.enforceForeignKeys(true);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:sqlite:" + folder.resolve(FILE).toUri());
        pool.setDataSourceProperties(sqlite.toProperties());
        pool.setMaximumPoolSize(8);
        return pool;
    }

    private static HikariDataSource postgres(DatabaseSettings settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(settings.jdbcUrl());
        pool.setUsername(settings.user());
        pool.setPassword(settings.password());
        pool.setMaximumPoolSize(16);
        pool.setMinimumIdle(2);
        pool.setConnectionTimeout(5000);
        pool.setValidationTimeout(2000);
        pool.addDataSourceProperty("loginTimeout", "5");
        pool.addDataSourceProperty("socketTimeout", "30");
        pool.addDataSourceProperty("logServerErrorDetail", "false"); // the detail quotes rows
        return pool;
    }

    private static Problem unusable(DatabaseSettings settings, Exception failure) {
        return Problem.setup(
                settings + " cannot be used (" + Problem.rootMessage(failure).replaceAll("\\s+", " ")
                        + "). Start it, or correct plumbline.database.url, .user and .password.");
    }

    private static void migrate(DataSource pool, String dialect, String place) {
        Flyway flyway = Flyway.configure()
                .dataSource(pool)
                .locations("classpath:db/" + dialect)
                .load();
        for (MigrationInfo applied : flyway.info().applied()) {
            if (applied.getState() == MigrationState.FUTURE_SUCCESS) {
                throw Problem.setup(
                        "The data in %s was written by a newer Plumbline (schema %s). Upgrade, or choose another folder with --data."
                                .formatted(place, applied.getVersion()));
            }
        }
        flyway.migrate();
    }
}
