package dev.plumbline.testing;

import dev.plumbline.base.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A PostgreSQL server of the tests' own, from Debian's package or the PATH. It will not run as root, so root lends it to its own user. */
public final class Postgres implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("plumbline-postgres");
    private final int port = Programs.freePort();

    public Postgres() throws Exception {
        Programs.output("", Map.of(), "chmod", "777", folder.toString());
        shell(
                "initdb -D data -U plumbline -A trust -E UTF8 --no-sync && pg_ctl -D data -l log -w -o '-p %d -h 127.0.0.1 -k . -F' start"
                        .formatted(port));
    }

    /** Runs PostgreSQL's programs in the server's folder, connected to it by default. */
    public String shell(String script) throws Exception {
        String prefix =
                "cd '%s'; for bin in /usr/lib/postgresql/*/bin; do PATH=$bin:$PATH; done; export PGHOST=127.0.0.1 PGPORT=%d PGUSER=plumbline; "
                        .formatted(folder, port);
        return System.getProperty("user.name").equals("root")
                ? Programs.output("", Map.of(), "runuser", "-u", "postgres", "--", "sh", "-c", prefix + script)
                : Programs.output("", Map.of(), "sh", "-c", prefix + script);
    }

    /** Runs a plain dump. */
    public void restore(Path dump) throws Exception {
        Files.copy(dump, folder.resolve("dump.sql"));
        shell("psql -q -v ON_ERROR_STOP=1 -f dump.sql postgres");
    }

    public String url(String database) {
        return "postgresql://127.0.0.1:" + port + "/" + database;
    }

    @Override
    public void close() {
        org.junit.jupiter.api.Assertions.assertDoesNotThrow(() -> shell("pg_ctl -D data -m immediate stop"));
        Disk.delete(folder);
    }
}
