package dev.highwater.load.spark;

import static java.util.Objects.requireNonNull;

import dev.highwater.load.FileProgress;
import dev.highwater.load.LoadOrder;
import dev.highwater.load.LoadedFile;
import dev.highwater.load.Progress;
import dev.highwater.store.copy.Receipts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One load on an application. A task is out for as long as it holds a slot of the source, which bounds connections. */
final class SparkLoad {

    private final SparkCluster cluster;
    private final SparkJob job;
    private final Application application;
    private final LoadOrder order;
    private final Progress progress;
    private final AtomicInteger nextTask = new AtomicInteger();
    private final AtomicReference<RuntimeException> firstFailure = new AtomicReference<>();
    private final Map<FileProgress, LoadedFile> loaded = new ConcurrentHashMap<>();

    SparkLoad(SparkCluster cluster, SparkJob job, Application application, LoadOrder order, Progress progress) {
        this.cluster = cluster;
        this.job = job;
        this.application = application;
        this.order = order;
        this.progress = progress;
    }

    /** No attempt at a task can add a row after this has returned or thrown. */
    List<LoadedFile> run(List<FileProgress> files) {
        List<List<FileProgress>> batches = Batches.of(files, job.parallelism());
        Receipts receipts = Receipts.create(cluster.pool(), job.tag(), batches.size());
        try {
            CompletableFuture.allOf(Stream.generate(
                                    () -> CompletableFuture.runAsync(() -> lane(batches, receipts), cluster.threads()))
                            .limit(Math.min(job.parallelism(), batches.size()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            receipts.close(cluster.pool());
        }
        if (isOver()) {
            throw progress.isCanceled() ? new CancellationException() : requireNonNull(firstFailure.get());
        }
        return files.stream().map(file -> requireNonNull(loaded.get(file))).toList();
    }

    private void lane(List<List<FileProgress>> batches, Receipts receipts) {
        for (int task = nextTask.getAndIncrement();
                task < batches.size() && !isOver();
                task = nextTask.getAndIncrement()) {
            job.slots().acquireUninterruptibly();
            try {
                runTask(task, batches.get(task), receipts);
            } catch (RuntimeException e) {
                firstFailure.compareAndSet(null, e);
            } finally {
                job.slots().release();
            }
        }
    }

    private void runTask(int task, List<FileProgress> files, Receipts receipts) {
        Assignment assignment = new Assignment(
                task,
                files.stream().map(FileProgress::file).toList(),
                job.storage(),
                cluster.database().named(job.connectionName()),
                receipts,
                order.destination(),
                order.scope(),
                order.erased(),
                order.hashingKey(),
                order.limits());
        TaskResult result = application.run(assignment, reached -> reached.showIn(files), this::isOver);
        result.progress().showIn(files);
        progress.addCpu(result.cpuSeconds());
        List<TaskResult.Loaded.File> read = result.filesOrThrow();
        for (int i = 0; i < files.size(); i++) {
            FileProgress file = files.get(i);
            TaskResult.Loaded.File found = read.get(i);
            loaded.put(
                    file,
                    new LoadedFile(
                            file.file(),
                            found.tally(),
                            found.undeclaredColumns(),
                            found.ambiguousBinaries(),
                            found.checksum()));
        }
    }

    private boolean isOver() {
        return progress.isCanceled() || firstFailure.get() != null;
    }
}
