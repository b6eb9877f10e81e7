package dev.highwater.load;

import dev.highwater.input.PlannedFile;
import dev.highwater.model.EngineType;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** How far one table's refresh has come and what it has used, and the way to stop it. Thread-safe. */
public final class Progress {

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public enum Phase {
        QUEUED,
        LISTING,
        READING,
        COMMITTING
    }

    public record Totals(
            Phase phase,
            int filesDone,
            int filesTotal,
            long bytesDone,
            long bytesTotal,
            long rows,
            double cpuSeconds,
            EngineType engine) {}

    private final Clock clock;

    private final LongAdder cpuNanos = new LongAdder();
    private volatile FileTotals files = new FileTotals();
    private volatile Phase phase = Phase.LISTING;
    private volatile EngineType engine = EngineType.LOCAL;
    private volatile boolean canceled;
    private volatile Runnable onCancel = () -> {};

    public Progress(Clock clock) {
        this.clock = clock;
    }

    public void enter(Phase next) {
        checkCanceled();
        phase = next;
    }

    public void runsOn(EngineType chosen) {
        engine = chosen;
    }

    /** Forgets the files of a reading that is thrown away. What it used stays counted. */
    public void startOver() {
        files = new FileTotals();
        phase = Phase.LISTING;
    }

    /** Announces files before any of them is read, so that the totals do not grow while a front end watches. */
    public List<FileProgress> expect(List<PlannedFile> planned) {
        FileTotals totals = files;
        totals.bytes.addAndGet(planned.stream().mapToLong(PlannedFile::bytes).sum());
        int first = totals.files.getAndAdd(planned.size());
        List<FileProgress> expected = IntStream.range(0, planned.size())
                .mapToObj(index -> new FileProgress(planned.get(index), first + index, totals, clock))
                .toList();
        expected.forEach(totals::noteChange);
        return expected;
    }

    /** Up to so many of the files whose state has changed since it was last taken, those that have waited longest. */
    public List<FileProgress.Snapshot> takeChanges(int limit) {
        return files.takeChanges(limit);
    }

    public Totals totals() {
        FileTotals now = files;
        return new Totals(
                phase,
                now.filesDone.get(),
                now.files.get(),
                now.bytesDone.get(),
                now.bytes.get(),
                now.rows.get(),
                cpuNanos.sum() / 1e9,
                engine);
    }

    /** Runs the work, and counts the processor time that this thread spends on it. */
    public void metered(Runnable work) {
        long start = THREADS.getCurrentThreadCpuTime();
        try {
            work.run();
        } finally {
            cpuNanos.add(THREADS.getCurrentThreadCpuTime() - start);
        }
    }

    /** Counts processor time that another process has spent. */
    public void addCpu(double seconds) {
        cpuNanos.add(Math.round(seconds * 1e9));
    }

    /** Names the way to interrupt what the refresh is waiting for. */
    public void onCancel(Runnable interrupt) {
        onCancel = interrupt;
    }

    public void cancel() {
        canceled = true;
        onCancel.run();
    }

    public boolean isCanceled() {
        return canceled;
    }

    public void checkCanceled() {
        if (canceled) {
            throw new CancellationException();
        }
    }
}
