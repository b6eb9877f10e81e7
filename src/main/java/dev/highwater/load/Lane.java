package dev.highwater.load;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ErasureFilter;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowFilter;
import dev.highwater.model.BadRow;
import dev.highwater.store.copy.StagingWriter;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.CancellationException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One thread's share of a load. While it holds a slot, all the files that it reads go into one COPY. */
final class Lane implements Runnable {

    private final String name;
    private final LoadOrder order;
    private final Backlog backlog;
    private final Slots.Share slots;
    private final DataSource pool;
    private final Progress progress;
    private final RowFilter filter;
    private final RowFilter scope;
    private final ErasureFilter erasures;
    private @Nullable FileTask task;
    private @Nullable StagingWriter writer;
    private long turnStarted;

    /** The time partitions that existed when the open COPY began. It knows no others. */
    private Set<Instant> partitions = Set.of();

    Lane(String name, LoadOrder order, Backlog backlog, Slots.Share slots, DataSource pool, Progress progress) {
        this.name = name;
        this.order = order;
        this.backlog = backlog;
        this.slots = slots;
        this.pool = pool;
        this.progress = progress;
        this.filter = RowFilter.of(order.spec(), order.spec().filter());
        this.scope = RowFilter.of(order.spec(), order.scope());
        this.erasures = new ErasureFilter(order.spec(), order.erased(), order.limits());
    }

    @Override
    public void run() {
        takeSlot();
        try {
            while ((task = backlog.next()) != null) {
                read(task);
            }
            finishWriting();
        } catch (CancellationException stopped) {
            // The loader knows why.
        } catch (RuntimeException e) {
            backlog.fail(task, e);
        } finally {
            closeWriter();
            slots.giveBack();
        }
    }

    StagingWriter writer() {
        if (writer == null) {
            writer = new StagingWriter(pool, order.destination(), order.known());
        }
        return writer;
    }

    /** Comes before a row of the period that starts then. */
    void needPartition(Instant start) {
        GrowingPartitions growing = order.partitions();
        if (growing != null && !partitions.contains(start)) {
            if (writer != null) {
                writer.finish();
            }
            partitions = growing.including(start);
        }
    }

    void noteBadRow(BadRow badRow) {
        requireNonNull(task).noteBadRow(badRow);
    }

    void refuseIfHopeless(Tally unfinished) {
        requireNonNull(task).refuseIfHopeless(unfinished);
    }

    /** Stops if the load has, and queues up again if this lane's turn is over and another wants the slot. */
    void pause() {
        stopIfOver();
        if (slots.isDueBack(turnStarted)
                && !ReadingMemory.HEAP.isReservedByThisThread()) { // others may wait for it with all slots
            finishWriting();
            slots.giveBack();
            takeSlot();
        }
    }

    private void stopIfOver() {
        if (progress.isCanceled() || backlog.hasFailed()) {
            throw new CancellationException();
        }
    }

    private void read(FileTask current) {
        stopIfOver();
        OpenFile file = current.join(name).orElse(null);
        if (file != null) {
            for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
                PartSink sink = new PartSink(this, current.file(), order, filter, scope, erasures);
                part.read(sink);
                current.add(name, sink.tally(), part.bytes());
                pause();
            }
            current.leave().ifPresent(result -> backlog.finish(current, result));
        }
        backlog.exhausted(current);
    }

    private void takeSlot() {
        slots.take();
        turnStarted = System.nanoTime();
    }

    private void finishWriting() {
        if (writer != null) {
            writer.finish();
        }
        closeWriter();
    }

    private void closeWriter() {
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }
}
