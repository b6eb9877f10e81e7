package dev.highwater.load;

import dev.highwater.format.CompiledChecks;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import javax.sql.DataSource;

/** Loads files on this machine's threads. */
public record Loader(DataSource pool, Executor threads) {

    /** A file of at most this size is one part, so a second lane could not help with it. */
    private static final long BYTES_PER_LANE = 1 << 20;

    /** Reads the files to their ends and returns them in the given order, or throws. No lane outlives the call. */
    public List<LoadedFile> load(LoadOrder order, List<FileProgress> files, Slots.Share slots, Progress progress) {
        CompiledChecks checks = CompiledChecks.of(order.spec());
        Backlog backlog = new Backlog(files, file -> new FileTask(order, checks, file));
        long useful = files.stream()
                .mapToLong(file -> 1 + file.file().bytes() / BYTES_PER_LANE)
                .sum();
        CompletableFuture<?>[] lanes = LongStream.rangeClosed(1, Math.min(slots.size(), useful))
                .mapToObj(number -> new Lane("local-" + number, order, backlog, slots, pool, progress))
                .map(lane -> CompletableFuture.runAsync(() -> progress.metered(lane), threads))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(lanes).join();
        } finally {
            backlog.closeUnfinished();
        }
        progress.checkCanceled();
        backlog.throwIfFailed();
        return backlog.results();
    }
}
