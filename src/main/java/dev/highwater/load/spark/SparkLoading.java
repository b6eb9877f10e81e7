package dev.highwater.load.spark;

import dev.highwater.load.FileProgress;
import dev.highwater.load.LoadOrder;
import dev.highwater.load.LoadedFile;
import dev.highwater.load.Loading;
import dev.highwater.load.Progress;
import dev.highwater.model.EngineType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where one run's files are read. It goes by all files that the run has announced, and not by those of one load,
 * so that one application serves both loads of a table's first refresh.
 */
final class SparkLoading implements Loading {

    private final SparkCluster cluster;
    private final SparkJob job;
    private final Loading local;
    private @Nullable Application application;

    SparkLoading(SparkCluster cluster, SparkJob job, Loading local) {
        this.cluster = cluster;
        this.job = job;
        this.local = local;
    }

    @Override
    public List<LoadedFile> load(LoadOrder order, List<FileProgress> files, Progress progress) {
        if (files.isEmpty() || (application == null && isSmall(progress.totals()))) {
            return local.load(order, files, progress);
        }
        if (application == null) {
            progress.runsOn(EngineType.SPARK);
            int cores = Math.min(job.parallelism(), filesLeft(progress));
            application = cluster.start(job, order.destination().spec().name(), cores, progress);
            application.awaitExecutor(progress::isCanceled);
        }
        List<LoadedFile> loaded = new SparkLoad(cluster, job, application, order, progress).run(files);
        if (filesLeft(progress) == 0) {
            close(); // the cluster need not wait for the commit
        }
        return loaded;
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public void close() {
        if (application != null) {
            application.close();
            application = null;
        }
    }

    private boolean isSmall(Progress.Totals totals) {
        return totals.bytesTotal() - totals.bytesDone()
                < cluster.settings().minBytes().toBytes();
    }

    private static int filesLeft(Progress progress) {
        Progress.Totals totals = progress.totals();
        return totals.filesTotal() - totals.filesDone();
    }
}
