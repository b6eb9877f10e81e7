package dev.highwater.load;

import dev.highwater.format.CompiledChecks;
import dev.highwater.format.OpenFile;
import dev.highwater.input.PlannedFile;
import dev.highwater.input.UndeclaredColumns;
import dev.highwater.model.BadRow;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reading of one file, in which several lanes can take part. The last to leave closes and judges it. */
final class FileTask {

    private final LoadOrder order;
    private final CompiledChecks checks;
    private final FileProgress progress;
    private final PlannedFile file;
    private final @Nullable RunningChecksum checksum;
    private @Nullable OpenFile open;
    private List<String> undeclared = List.of();
    private List<String> ambiguousBinaries = List.of();
    private Tally tally = Tally.NONE;
    private @Nullable BadRow firstBadRow;
    private long digest;
    private long bytesRead;
    private int lanes;
    private boolean exhausted;

    FileTask(LoadOrder order, CompiledChecks checks, FileProgress progress) {
        this.order = order;
        this.checks = checks;
        this.progress = progress;
        this.file = progress.file();
        this.checksum = file.listed().access().isBytesAlone() ? new RunningChecksum(file.bytes()) : null;
    }

    PlannedFile file() {
        return file;
    }

    /** Takes part in the reading, unless no part is left. The first lane opens the file. */
    synchronized Optional<OpenFile> join(String worker) {
        if (exhausted) {
            return Optional.empty();
        }
        if (open == null) {
            progress.joinedBy(worker);
            exhausted = true; // stays so if opening fails
            open = file.listed().open(storage(), order.spec(), order.limits(), order.hashingKey(), checks);
            undeclared = UndeclaredColumns.toPassOver(file.listed(), open, order.spec());
            digest = file.listed().digest(order.storage(), order.limits());
            exhausted = false;
        }
        lanes++;
        return Optional.of(open);
    }

    /** A further lane counts as a worker of the file only once it has read a part. */
    synchronized void add(String worker, Tally part, long bytes) {
        progress.joinedBy(worker);
        tally = tally.plus(part);
        bytesRead += bytes;
        progress.advance(part.records(), bytes);
        refuseIfHopeless(Tally.NONE);
    }

    /** Takes what a lane has read so far of a part that it has not added yet. */
    synchronized void refuseIfHopeless(Tally unfinished) {
        if (firstBadRow != null && open != null && bytesRead < file.bytes()) {
            badRowLimit().checkStart(tally.plus(unfinished), firstBadRow, open.recordCount(), bytesRead, file.bytes());
        }
    }

    synchronized void noteBadRow(BadRow badRow) {
        if (firstBadRow == null || badRow.line() < firstBadRow.line()) {
            firstBadRow = badRow;
        }
    }

    /** Called by a lane that has found no further part. The last to leave gets the result. */
    synchronized Optional<LoadedFile> leave() {
        exhausted = true;
        if (--lanes == 0) {
            long records = tally.records();
            if (open != null) { // later records may have brought further fields
                undeclared = UndeclaredColumns.toPassOver(file.listed(), open, order.spec());
                records = file.listed().access().isBytesAlone()
                        ? records
                        : open.recordCount().orElse(records);
            }
            close();
            requireSameVersion();
            if (firstBadRow != null) {
                badRowLimit().checkWhole(tally, records, firstBadRow);
            }
            progress.end(FileProgress.Status.DONE);
            return Optional.of(result());
        }
        return Optional.empty();
    }

    private LoadedFile result() {
        return new LoadedFile(
                file,
                tally,
                undeclared,
                ambiguousBinaries,
                checksum == null ? null : checksum.value().mixedWith(digest));
    }

    synchronized void close() {
        if (open != null) {
            ambiguousBinaries = open.ambiguousBinaries();
            open.close();
            open = null;
        }
    }

    void markFailed() {
        progress.end(FileProgress.Status.FAILED);
    }

    void requireSameVersion() {
        file.listed().requireSameVersion(order.storage());
    }

    private Storage storage() {
        return checksum == null
                ? order.storage()
                : new SummedStorage(order.storage(), file.listed().file(), checksum);
    }

    private BadRowLimit badRowLimit() {
        return new BadRowLimit(file.path(), order.spec().policies().maxBadPercent());
    }
}
