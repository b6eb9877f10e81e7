package dev.highwater.refresh;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.definition.Fields;
import dev.highwater.load.Progress;
import dev.highwater.model.CheckCount;
import dev.highwater.model.EngineType;
import dev.highwater.model.Failure;
import dev.highwater.model.Guard;
import dev.highwater.model.Warning;
import dev.highwater.run.Outcome;
import dev.highwater.store.diff.Verification;
import dev.highwater.store.erase.Erasure;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A refresh as the API shows it.
 *
 * @param requestedBy null if it was the schedule
 * @param request as it was sent, with the values of its scope whoever asks
 */
public record Refresh(
        UUID id,
        String source,
        Mode mode,
        boolean dryRun,
        Trigger trigger,
        @Nullable String requestedBy,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String canceledBy,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ScopeDefinition scope,
        RefreshStatus status,
        Instant queuedAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        RefreshProgress progress,
        Usage usage,
        List<TableResult> tables,
        @JsonIgnore RefreshRequest request,
        @JsonIgnore long position) {

    /** The guards that the request has lifted. */
    @JsonProperty
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public List<Guard> allow() {
        return Fields.elements(request.allow());
    }

    /** The guards that a form which takes this refresh up again keeps lifted: all, until it has been done for real. */
    public List<Guard> stillLifted() {
        return dryRun || status != RefreshStatus.SUCCEEDED ? allow() : List.of();
    }

    /** Whether its request alone does for real what it has counted. That of an edit lacks the definition. */
    @JsonIgnore
    public boolean isRepeatableDryRun() {
        return dryRun && mode.changesRows() && trigger != Trigger.EDIT && status == RefreshStatus.SUCCEEDED;
    }

    public Refresh shownTo(Caller caller) {
        return caller.may(Permission.DATA) ? this : withoutValues();
    }

    public Refresh withoutValues() {
        return new Refresh(
                id,
                source,
                mode,
                dryRun,
                trigger,
                requestedBy,
                canceledBy,
                scope == null ? null : scope.withoutValues(),
                status,
                queuedAt,
                startedAt,
                finishedAt,
                progress,
                usage,
                tables.stream().map(TableResult::withoutValues).toList(),
                request,
                position);
    }

    /** The sums over the tables, and the phase of the one that is furthest behind. */
    public record RefreshProgress(
            Progress.Phase phase, long filesDone, long filesTotal, long bytesDone, long bytesTotal) {

        static RefreshProgress of(List<JobRecord> jobs) {
            List<JobRecord> running = jobs.stream()
                    .filter(job -> job.status() == RefreshStatus.REFRESHING)
                    .toList();
            return new RefreshProgress(
                    (running.isEmpty() ? jobs : running)
                            .stream()
                                    .map(job -> job.totals().phase())
                                    .min(Comparator.naturalOrder())
                                    .orElseThrow(),
                    sum(jobs, Progress.Totals::filesDone),
                    sum(jobs, Progress.Totals::filesTotal),
                    sum(jobs, Progress.Totals::bytesDone),
                    sum(jobs, Progress.Totals::bytesTotal));
        }
    }

    /** What a refresh has used. The processor time is Highwater's own, without PostgreSQL's. */
    public record Usage(double cpuSeconds, double wallSeconds, long bytes, long rows) {

        /** Tables run side by side, so their wall times count once where they overlap. */
        static Usage of(List<JobRecord> jobs) {
            double wall = 0;
            double coveredUntil = 0;
            List<JobRecord> started = jobs.stream()
                    .filter(job -> job.startedAt() != null)
                    .sorted(Comparator.comparing(JobRecord::startedAt))
                    .toList();
            for (JobRecord job : started) {
                double start = Duration.between(started.get(0).startedAt(), job.startedAt())
                                .toNanos()
                        / 1e9;
                wall += Math.max(0, start + job.wallSeconds() - Math.max(start, coveredUntil));
                coveredUntil = Math.max(coveredUntil, start + job.wallSeconds());
            }
            double cpu =
                    jobs.stream().mapToDouble(job -> job.totals().cpuSeconds()).sum();
            return new Usage(
                    toMillis(cpu),
                    toMillis(wall),
                    sum(jobs, Progress.Totals::bytesDone),
                    sum(jobs, Progress.Totals::rows));
        }

        static double toMillis(double seconds) {
            return Math.ceil(seconds * 1000) / 1000;
        }
    }

    public record TableResult(
            String name,
            RefreshStatus status,
            @Nullable Instant processedUntil,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Instant processIncrementalFrom,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer filesBeforeCutoff,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long deltaVersion,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String icebergSnapshot,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long commit,

            EngineType engine,
            int filesRead,
            int filesWaiting,
            long rowsRead,
            long inserted,
            long updated,
            long deleted,
            long badRowCount,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CheckCount> checks,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Verification verification,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Erasure erasure,

            List<Warning> warnings,
            @Nullable Failure error) {

        public static TableResult of(JobRecord job) {
            Outcome outcome = job.outcome();
            return new TableResult(
                    job.table(),
                    job.status(),
                    outcome.processedUntil(),
                    outcome.processIncrementalFrom(),
                    outcome.filesBeforeCutoff(),
                    outcome.deltaVersion(),
                    outcome.icebergSnapshot(),
                    outcome.commit(),
                    job.totals().engine(),
                    Math.max(outcome.filesRead(), job.totals().filesDone()),
                    requireNonNullElse(outcome.filesWaiting(), 0),
                    Math.max(outcome.rowsRead(), job.totals().rows()),
                    outcome.effect().inserted(),
                    outcome.effect().updated(),
                    outcome.effect().deleted(),
                    outcome.badRowCount(),
                    outcome.checks(),
                    outcome.verification(),
                    outcome.erasure(),
                    outcome.warnings(),
                    job.error());
        }

        /** How many a verify found missing, extra or different; 0 for any other refresh. */
        public long wrongRows() {
            return verification == null ? 0 : verification.wrongRows();
        }

        TableResult withoutValues() {
            return new TableResult(
                    name,
                    status,
                    processedUntil,
                    processIncrementalFrom,
                    filesBeforeCutoff,
                    deltaVersion,
                    icebergSnapshot,
                    commit,
                    engine,
                    filesRead,
                    filesWaiting,
                    rowsRead,
                    inserted,
                    updated,
                    deleted,
                    badRowCount,
                    checks,
                    verification == null ? null : verification.withoutValues(),
                    erasure,
                    warnings.stream().map(Warning::withoutValues).toList(),
                    error == null ? null : error.withoutValues());
        }
    }

    private static long sum(List<JobRecord> jobs, ToLongFunction<Progress.Totals> figure) {
        return jobs.stream().map(JobRecord::totals).mapToLong(figure).sum();
    }
}
