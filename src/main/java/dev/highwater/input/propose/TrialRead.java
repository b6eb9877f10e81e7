package dev.highwater.input.propose;

import dev.highwater.format.FileHead;
import dev.highwater.format.OpenFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.input.LakeFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.RowJson;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Storage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading of one file's first rows under a proposed definition. */
final class TrialRead implements FileHead.Sink {

    private final LakeFile file;
    private final Consumer<Row> observer;
    private int records;
    private long bytes;
    private int badRows;
    private boolean hasBadDelete;
    private @Nullable BadRow first;

    private TrialRead(LakeFile file, Consumer<Row> observer) {
        this.file = file;
        this.observer = observer;
    }

    static TrialRead of(Storage storage, LakeFile file, TableSpec table, Limits limits, Consumer<Row> observer) {
        TrialRead trial = new TrialRead(file, observer);
        try (OpenFile open = file.open(storage, table, limits)) {
            FileHead.read(open, trial);
        }
        return trial;
    }

    void report(Notes notes) {
        if (first != null) {
            notes.decide(
                    first.column(),
                    "%s. Bad rows among the file's first %d: %d. A refresh fails until they are mended%s"
                            .formatted(
                                    first.toFailure(file.path()).message(),
                                    records,
                                    badRows,
                                    hasBadDelete ? "" : ", or onBadRow is quarantine"));
        }
    }

    @Override
    public void row(Row row, long line) {
        records++;
        bytes += RowJson.bytesOf(row);
        observer.accept(row);
    }

    @Override
    public void badRow(BadRow badRow, Operation operation) {
        records++;
        bytes += badRow.raw().length();
        hasBadDelete |= operation == Operation.DELETE;
        if (badRows++ == 0) {
            first = badRow;
        }
    }

    @Override
    public boolean isFull() {
        return records >= FileSample.MAX_ROWS || bytes >= FileSample.MAX_BYTES;
    }
}
