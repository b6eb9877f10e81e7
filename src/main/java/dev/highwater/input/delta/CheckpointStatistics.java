package dev.highwater.input.delta;

import dev.highwater.format.Formats;
import dev.highwater.format.OpenFile;
import dev.highwater.format.RowSink;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the statistics that a checkpoint holds as a struct, which Kernel does not do.
 *
 * @param visitor is given the path of each wanted file that has any
 */
record CheckpointStatistics(TableFolder table, Set<Added> wanted, BiConsumer<String, LoggedStatistics> visitor)
        implements RowSink {

    private static final List<Column> COLUMNS = List.of(
            at("/add/path", ColumnType.STRING),
            at("/add/deletionVector/pathOrInlineDv", ColumnType.STRING),
            at("/add/deletionVector/offset", ColumnType.INTEGER),
            at("/add/stats_parsed", ColumnType.JSON));

    /** A file under one deletion vector. Its bounds under another may leave out rows that count now. */
    record Added(
            String path, @Nullable String vector, @Nullable Integer offset) {
        static Added of(DeltaFile file) {
            DeltaFile.DeletionVector vector = file.deletions();
            return vector == null
                    ? new Added(file.logged().path(), null, null)
                    : new Added(file.logged().path(), vector.pathOrInline(), vector.offset());
        }
    }

    void read(Entry.File checkpoint) {
        UndefinedFile source = new UndefinedFile(table.storage(), checkpoint, FileFormat.PARQUET, Limits.DEFAULT);
        try (OpenFile file = Formats.open(source.request(CsvDialect.DEFAULT, COLUMNS))) {
            for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
                part.read(this);
            }
        }
    }

    @Override
    public void row(Row row, long line) {
        String uri = row.text(0);
        String json = row.text(3);
        if (uri == null || json == null) {
            return;
        }
        Added file = new Added(table.resolveUri(uri), row.text(1), row.isNull(2) ? null : (int) row.longValue(2));
        if (wanted.contains(file)) {
            visitor.accept(file.path(), LoggedStatistics.parse(json));
        }
    }

    @Override
    public void badRow(BadRow badRow, Operation operation) {}

    private static Column at(String pointer, ColumnType type) {
        return Column.found(pointer, type, pointer);
    }
}
