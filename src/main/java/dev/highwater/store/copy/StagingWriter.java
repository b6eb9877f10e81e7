package dev.highwater.store.copy;

import dev.highwater.model.BadRow;
import dev.highwater.model.Row;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Op;
import dev.highwater.store.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Streams the rows of any number of files into a destination, over one connection and as few COPYs as possible. Only
 * what was written before {@link #finish} is sure to have arrived.
 */
public final class StagingWriter implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(StagingWriter.class);
    private static final int SEND_BYTES = 64 << 10;
    private static final int MAX_HELD_BAD_CHARS = 2 << 20;

    private record Quarantined(int fileId, BadRow row) {}

    private final LoadSession session;
    private final Destination destination;
    private final KnownRows.@Nullable Claimer claimer;
    private final CopyBuffer buffer = new CopyBuffer(2 * SEND_BYTES);
    private final CopyEncoder encoder;
    private final List<Quarantined> badRows = new ArrayList<>();
    private int heldBadChars;
    private @Nullable CopyIn copy;

    public StagingWriter(DataSource pool, Destination destination, @Nullable KnownRows known) {
        this.claimer = known == null ? null : known.new Claimer();
        this.destination = destination;
        this.encoder = new CopyEncoder(destination, buffer);
        this.session = LoadSession.open(pool);
    }

    /** Gives false for a row that is passed over, since the table has it. */
    public boolean row(Row row, Op op, int fileId, int fileRank, long line) {
        try {
            CopyIn open = copy != null ? copy : startCopy();
            int start = buffer.size();
            encoder.beginRow(row, op, fileId, line);
            if (claimer != null
                    && op == Op.UPSERT
                    && claimer.claim(buffer.array(), start + Short.BYTES, buffer.size())) {
                buffer.cutTo(start);
                return false;
            }
            encoder.endRow(row, op, fileRank);
            if (buffer.size() >= SEND_BYTES) {
                send(open);
            }
            return true;
        } catch (SQLException e) {
            throw DatabaseErrors.translate(e);
        }
    }

    public void badRow(int fileId, BadRow row) {
        badRows.add(new Quarantined(fileId, row));
        heldBadChars += row.raw().length() + row.reason().length();
        if (heldBadChars > MAX_HELD_BAD_CHARS) {
            finish();
        }
    }

    /** Ends the COPY and stores the bad rows. Writing may go on afterwards. */
    public void finish() {
        CopyIn open = copy;
        if (open != null) {
            try {
                CopyEncoder.trailer(buffer);
                send(open);
                open.endCopy();
                copy = null;
            } catch (SQLException e) {
                throw DatabaseErrors.translate(e);
            }
        }
        if (!badRows.isEmpty()) {
            storeBadRows();
        }
    }

    @Override
    public void close() {
        try (session) {
            if (copy != null && copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            log.debug("Could not abandon a COPY", e);
        }
    }

    private CopyIn startCopy() throws SQLException {
        CopyIn started =
                session.postgres().getCopyAPI().copyIn("copy " + destination.table() + " from stdin (format binary)");
        copy = started;
        CopyEncoder.header(buffer);
        return started;
    }

    private void send(CopyIn open) throws SQLException {
        open.writeToCopy(buffer.array(), 0, buffer.size());
        buffer.clear();
    }

    private void storeBadRows() {
        session.run(Sql.of(
                        "insert into {badRows} select * from unnest({files}, {lines}, {columns}, {reasons}, {raws}, {keys})")
                .with("badRows", destination.badRows())
                .bindEach("files", "integer", badRows, Quarantined::fileId)
                .bindEach("lines", "bigint", badRows, bad -> bad.row().line())
                .bindEach("columns", "text", badRows, bad -> bad.row().column())
                .bindEach("reasons", "text", badRows, bad -> bad.row().reason())
                .bindEach("raws", "text", badRows, bad -> bad.row().raw())
                .bindEach("keys", "uuid", badRows, bad -> bad.row().key()));
        badRows.clear();
        heldBadChars = 0;
    }
}
