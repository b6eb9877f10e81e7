package dev.highwater.discovery;

import dev.highwater.format.FileHead;
import dev.highwater.format.FileSample;
import dev.highwater.format.OpenFile;
import dev.highwater.plan.LakeFile;
import dev.highwater.storage.Storage;
import dev.highwater.table.BadRow;
import dev.highwater.table.FileRole;
import dev.highwater.table.Limits;
import dev.highwater.table.Row;
import dev.highwater.table.TableSpec;
import org.jspecify.annotations.Nullable;

/** The reading of one file's first rows under a proposed definition. */
final class Trial implements FileHead.Sink {

    private final LakeFile file;
    private int records;
    private long bytes;
    private int badRows;
    private @Nullable BadRow first;

    private Trial(LakeFile file) {
        this.file = file;
    }

    static Trial of(Storage storage, LakeFile file, TableSpec table, Limits limits) {
        Trial trial = new Trial(file);
        try (OpenFile open = file.open(storage, table, limits)) {
            FileHead.read(open, trial);
        }
        return trial;
    }

    void report(Notes notes) {
        if (first != null) {
            notes.add("%s. Bad rows among the file's first %d: %d. A refresh fails until they are mended%s"
                    .formatted(
                            first.toFailure(file.path()).message(),
                            records,
                            badRows,
                            file.role() == FileRole.DELETES ? "" : ", or onBadRow is quarantine"));
        }
    }

    @Override
    public void row(Row row, long line) {
        records++;
        bytes += RowJson.bytesOf(row);
    }

    @Override
    public void badRow(BadRow badRow) {
        records++;
        bytes += badRow.raw().length();
        if (badRows++ == 0) {
            first = badRow;
        }
    }

    @Override
    public boolean isFull() {
        return records >= FileSample.MAX_ROWS || bytes >= FileSample.MAX_BYTES;
    }
}
