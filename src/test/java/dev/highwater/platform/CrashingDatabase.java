package dev.highwater.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** An embedded database of a test's own, whose processes the test may kill. */
public final class CrashingDatabase implements AutoCloseable {

    private final Home home;
    private final Database database;

    public CrashingDatabase(Path folder) throws IOException, SQLException {
        home = new Home(folder.toString());
        home.write("database-port", "0"); // not the usual one, which a service might take while this server is down
        database = EmbeddedDatabase.start(home);
    }

    public Database database() {
        return database;
    }

    public int port() {
        return URI.create(database.url().substring("jdbc:".length())).getPort();
    }

    /** The postmaster lives on, and recovers. */
    public void killBackends() {
        postmaster().children().forEach(ProcessHandle::destroyForcibly);
    }

    /** Its backends live on until they notice. */
    public void killPostmaster() {
        postmaster().destroyForcibly();
    }

    public void killAll() {
        List<ProcessHandle> backends = postmaster().children().toList();
        killPostmaster();
        backends.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() throws IOException {
        database.close();
    }

    private ProcessHandle postmaster() {
        try {
            String pid = Files.readAllLines(home.resolve("postgres/data/postmaster.pid"))
                    .get(0);
            return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
