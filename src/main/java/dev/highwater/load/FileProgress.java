package dev.highwater.load;

import dev.highwater.input.PlannedFile;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one file's reading. Thread-safe. */
public final class FileProgress {

    public enum Status {
        QUEUED,
        READING,
        DONE,
        FAILED,
        /** The refresh ended before this file did. */
        CANCELED
    }

    public record Snapshot(
            int position,
            String path,
            Status status,
            long rowCount,
            long bytes,
            long bytesDone,
            @Nullable String worker,
            @Nullable Instant startedAt,
            @Nullable Instant finishedAt) {}

    private final PlannedFile file;
    private final int position;
    private final Clock clock;
    private final FileTotals totals;

    private List<String> workers = List.of();
    private Status status = Status.QUEUED;
    private long rowCount;
    private long bytesDone;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;
    private boolean changed = true;

    FileProgress(PlannedFile file, int position, FileTotals totals, Clock clock) {
        this.totals = totals;
        this.file = file;
        this.position = position;
        this.clock = clock;
    }

    public PlannedFile file() {
        return file;
    }

    /** Takes on the state of a reading in another process. One that starts over takes no progress back. */
    public synchronized void follow(Snapshot remote, String worker) {
        if (remote.status() == Status.QUEUED) {
            return;
        }
        joinedBy(worker);
        advance(Math.max(0, remote.rowCount() - rowCount), Math.max(0, remote.bytesDone() - bytesDone));
        if (remote.status() != Status.READING) {
            end(remote.status());
        }
    }

    synchronized void joinedBy(String worker) {
        if (status == Status.QUEUED) {
            status = Status.READING;
            startedAt = clock.instant();
        }
        if (!workers.contains(worker)) {
            workers = workers.isEmpty()
                    ? List.of(worker)
                    : Stream.concat(workers.stream(), Stream.of(worker)).toList();
        }
        noteChange();
    }

    synchronized void advance(long rows, long bytes) {
        rowCount += rows;
        long gained = Math.min(file.bytes() - bytesDone, bytes);
        bytesDone += gained;
        totals.rows.addAndGet(rows);
        totals.bytesDone.addAndGet(gained);
        noteChange();
    }

    synchronized void end(Status end) {
        totals.filesDone.addAndGet((end == Status.DONE ? 1 : 0) - (status == Status.DONE ? 1 : 0));
        status = end;
        finishedAt = clock.instant();
        advance(0, end == Status.DONE ? file.bytes() : 0);
    }

    synchronized Snapshot takeChange() {
        changed = false;
        return snapshot();
    }

    private void noteChange() {
        if (!changed) {
            changed = true;
            totals.noteChange(this);
        }
    }

    public synchronized Snapshot snapshot() {
        String worker = workers.isEmpty() ? null : String.join(", ", workers);
        return new Snapshot(
                position, file.path(), status, rowCount, file.bytes(), bytesDone, worker, startedAt, finishedAt);
    }
}
