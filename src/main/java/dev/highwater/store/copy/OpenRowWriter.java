package dev.highwater.store.copy;

import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import java.sql.SQLException;
import org.postgresql.copy.CopyIn;

/** Tells PostgreSQL which of the {@link KnownRows} no record has claimed, and which have moved. */
public final class OpenRowWriter implements KnownRows.OpenRowSink {

    /** The last three are null unless the row has moved. */
    public static final String COLUMNS = "relation oid, address tid, file integer, line bigint, has_twin boolean";

    private static final int SEND_BYTES = 64 << 10;

    private final TableScan scan;
    private final CopyIn copy;
    private final CopyBuffer out = new CopyBuffer(2 * SEND_BYTES);

    private OpenRowWriter(TableScan scan, CopyIn copy) {
        this.scan = scan;
        this.copy = copy;
    }

    /** Into a table with the {@link #COLUMNS}. */
    public static void write(LoadSession session, TableScan scan, KnownRows known, String table) {
        try {
            CopyIn copy = session.postgres().getCopyAPI().copyIn("copy " + table + " from stdin (format binary)");
            OpenRowWriter writer = new OpenRowWriter(scan, copy);
            CopyEncoder.header(writer.out);
            known.forEachOpen(writer);
            CopyEncoder.trailer(writer.out);
            writer.send();
            copy.endCopy();
        } catch (SQLException e) {
            throw DatabaseErrors.translate(e);
        }
    }

    @Override
    public void unclaimed(RowAddress address) {
        begin(address);
        out.putInt(CopyEncoder.NULL);
        out.putInt(CopyEncoder.NULL);
        out.putInt(CopyEncoder.NULL);
    }

    @Override
    public void moved(RowAddress address, int file, long line, boolean hasTwin) {
        begin(address);
        out.putInt(Integer.BYTES);
        out.putInt(file);
        out.putInt(Long.BYTES);
        out.putLong(line);
        out.putInt(1);
        out.putByte(hasTwin ? 1 : 0);
    }

    private void begin(RowAddress address) {
        if (out.size() >= SEND_BYTES) {
            send();
        }
        out.putShort(5);
        out.putInt(Integer.BYTES);
        out.putInt((int) scan.relations().get(address.relation()).oid());
        out.putInt(Integer.BYTES + Short.BYTES);
        out.putInt(address.block());
        out.putShort(address.offset());
    }

    private void send() {
        try {
            copy.writeToCopy(out.array(), 0, out.size());
            out.clear();
        } catch (SQLException e) {
            throw DatabaseErrors.translate(e);
        }
    }
}
