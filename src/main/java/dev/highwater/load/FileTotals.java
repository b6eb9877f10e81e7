package dev.highwater.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** What the files of one reading add up to. They keep it current, so that no question walks through them. Thread-safe. */
final class FileTotals {

    final AtomicInteger files = new AtomicInteger();
    final AtomicInteger filesDone = new AtomicInteger();
    final AtomicLong bytes = new AtomicLong();
    final AtomicLong bytesDone = new AtomicLong();
    final AtomicLong rows = new AtomicLong();

    private final Queue<FileProgress> changed = new ConcurrentLinkedQueue<>();

    /** Once, until its change has been taken. */
    void noteChange(FileProgress file) {
        changed.add(file);
    }

    List<FileProgress.Snapshot> takeChanges(int limit) {
        List<FileProgress> taken = new ArrayList<>();
        for (FileProgress file; taken.size() < limit && (file = changed.poll()) != null; ) {
            taken.add(file);
        }
        // Only now can they join the queue again, so none is taken twice.
        return taken.stream().map(FileProgress::takeChange).toList();
    }
}
