package dev.highwater.load.spark;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.highwater.load.FileProgress;
import dev.highwater.load.LoadOrder;
import dev.highwater.load.Loader;
import dev.highwater.load.Progress;
import dev.highwater.load.Slots;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Location;
import dev.highwater.storage.Storage;
import dev.highwater.storage.StorageAccess;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One attempt at an {@link Assignment}, on an executor: one lane, one connection and one transaction. */
public final class TaskRunner {

    private static final Duration BETWEEN_REPORTS = Duration.ofMillis(500);

    /** An executor serves one source, whose connections and tokens last from task to task. */
    private static final Map<StorageAccess, Storage> STORAGES = new ConcurrentHashMap<>();

    private final Assignment assignment;
    private final String worker;
    private final Progress progress = new Progress(Clock.systemUTC());
    private final List<FileProgress> files;

    private TaskRunner(Assignment assignment, String worker) {
        this.assignment = assignment;
        this.worker = worker;
        this.files = progress.expect(assignment.files());
    }

    /**
     * Takes an {@link Assignment} and gives a {@link TaskResult}, as text, which can pass between class loaders.
     *
     * @param report takes each {@link TaskProgress}, and says whether the attempt is still wanted
     */
    public static String run(String assignment, String worker, Predicate<String> report) {
        TaskRunner runner = new TaskRunner(Wire.read(assignment, Assignment.class), worker);
        ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor();
        try {
            var unused = reporter.scheduleWithFixedDelay(
                    () -> runner.report(report), 0, BETWEEN_REPORTS.toMillis(), MILLISECONDS);
            return runner.attempt();
        } catch (RuntimeException e) {
            return runner.result(endingOf(e));
        } finally {
            reporter.shutdown();
        }
    }

    private void report(Predicate<String> report) {
        if (!report.test(Wire.write(new TaskProgress(worker, progress.takeChanges(files.size()))))) {
            progress.cancel();
        }
    }

    private String attempt() {
        try (SingleConnectionDataSource connection = connect();
                LoadSession session = LoadSession.open(connection)) {
            return assignment.receipts().once(session, assignment.task(), () -> result(load(connection)));
        }
    }

    private TaskResult.Loaded load(DataSource connection) {
        LoadOrder order = new LoadOrder(
                storage(),
                assignment.destination(),
                assignment.scope(),
                assignment.erased(),
                assignment.hashingKey(),
                assignment.limits());
        return new TaskResult.Loaded(new Loader(connection, Runnable::run)
                .load(order, files, new Slots(1).shareOf(0, 1), progress).stream()
                        .map(file -> new TaskResult.Loaded.File(
                                file.tally(), file.undeclaredColumns(), file.ambiguousBinaries(), file.checksum()))
                        .toList());
    }

    private SingleConnectionDataSource connect() {
        try {
            return new SingleConnectionDataSource(assignment.database().connect(), true);
        } catch (SQLException e) {
            throw new HighwaterException(
                    ErrorCode.SPARK_UNAVAILABLE,
                    ("Executor %s cannot connect to PostgreSQL: %s. If it knows the database under another address than"
                                    + " the service does, set HIGHWATER_SPARK_DATABASE_URL")
                            .formatted(worker, String.valueOf(e.getMessage()).replaceFirst("\\.$", "")));
        }
    }

    private Storage storage() {
        if (assignment.storage().location() instanceof Location.Folder folder && !Files.isDirectory(folder.path())) {
            throw new HighwaterException(
                    ErrorCode.SPARK_UNAVAILABLE,
                    "Executor %s has no folder %s. Mount the lake under the same path on every worker"
                            .formatted(worker, folder.path()));
        }
        return STORAGES.computeIfAbsent(assignment.storage(), StorageAccess::open);
    }

    private String result(TaskResult.Ending ending) {
        TaskProgress reached = new TaskProgress(
                worker, files.stream().map(FileProgress::snapshot).toList());
        return Wire.write(new TaskResult(reached, progress.totals().cpuSeconds(), ending));
    }

    private static TaskResult.Ending endingOf(RuntimeException thrown) {
        HighwaterException known = thrown instanceof HighwaterException own
                ? own
                : DatabaseErrors.within(thrown).orElse(null);
        if (known != null) {
            return new TaskResult.Failed(known.failure());
        }
        StringWriter stackTrace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(stackTrace));
        return new TaskResult.Crashed(stackTrace.toString());
    }
}
