package dev.highwater.metrics;

import dev.highwater.model.CheckCount;
import dev.highwater.model.Failure;
import dev.highwater.model.Warning;
import dev.highwater.refresh.JobEnded;
import dev.highwater.refresh.Refresh.TableResult;
import dev.highwater.refresh.RefreshStatus;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One table's series: gauges of its sampled status, and counts of what this instance has done to it. */
final class TableMeters {

    private final MeterGroup meters;
    private final Clock clock;
    private final Timer durations;
    private final Counter read;
    private final Counter quarantined;
    private final Counter inserted;
    private final Counter updated;
    private final Counter deleted;
    private final Counter wrong;
    private final Set<Warning.Code> warned = ConcurrentHashMap.newKeySet();
    private volatile @Nullable TableStatus status;

    /** Counters begin at zero, not with their first count, which Prometheus would not see as an increase. */
    TableMeters(MeterRegistry registry, String source, String table, Clock clock) {
        this.meters = new MeterGroup(registry, "source", source, "table", table);
        this.clock = clock;
        this.durations = meters.histogram(
                "refresh.duration",
                "How long the table's refreshes took, without their wait in the queue",
                Duration.ofSeconds(1),
                Duration.ofSeconds(10),
                Duration.ofMinutes(1),
                Duration.ofMinutes(10),
                Duration.ofHours(1));
        this.read = meters.counter("rows.read", "Rows read from files by refreshes that succeeded");
        this.quarantined = meters.counter("rows.quarantined", "Bad rows that were set aside");
        this.inserted = changed("inserted");
        this.updated = changed("updated");
        this.deleted = changed("deleted");
        this.wrong = meters.counter("verify.wrong.rows", "Missing, extra and different rows that verifies have found");
        List.of(RefreshStatus.SUCCEEDED, RefreshStatus.FAILED, RefreshStatus.CANCELED)
                .forEach(this::refreshes);
        registerGauges();
    }

    void show(TableStatus sampled) {
        status = sampled;
        sampled.warnings().stream().map(Warning::code).filter(warned::add).forEach(this::registerWarning);
    }

    void count(JobEnded job) {
        TableResult result = job.result();
        wrong.increment((double) result.wrongRows());
        if (job.readOnly()) {
            return;
        }
        refreshes(result.status()).increment();
        durations.record(Duration.ofNanos(Math.round(job.wallSeconds() * 1e9)));
        read.increment((double) result.rowsRead());
        quarantined.increment((double) result.badRowCount());
        inserted.increment((double) result.inserted());
        updated.increment((double) result.updated());
        deleted.increment((double) result.deleted());
        for (CheckCount check : result.checks()) {
            meters.counter(
                            "check.failures",
                            "Upserts that failed a check",
                            "check",
                            check.name(),
                            "severity",
                            check.severity().wireName())
                    .increment((double) check.failed());
        }
        Failure error = result.error();
        if (error != null) {
            meters.counter(
                            "refresh.failures",
                            "Refreshes that failed, by error code",
                            "code",
                            error.code().name())
                    .increment();
        }
    }

    void remove() {
        meters.remove();
    }

    private void registerGauges() {
        gauge("table.rows", "Rows in the table", table -> (double) table.rowCount());
        gauge("table.keys.in.doubt", "Keys that cannot be derived again for want of files", table ->
                (double) table.keysInDoubt());
        age(
                "table.lag.seconds",
                "Time since processedUntil, or for input without hours, since the last refresh that succeeded",
                table -> table.processedUntil() == null ? table.lastSucceededAt() : table.processedUntil());
        age("table.success.age.seconds", "Time since the last refresh that succeeded", TableStatus::lastSucceededAt);
        age("table.file.age.seconds", "Time since a refresh last found a new file", TableStatus::lastFileAt);
        flag("table.failed", "1 if the last refresh that ended has failed", table -> table.error() != null);
        flag("table.stale", "1 if no new file has come for longer than staleAfter", TableStatus::stale);
        flag("table.paused", "1 if the table is paused", TableStatus::paused);
    }

    /** A code's series begins with its first warning. */
    private void registerWarning(Warning.Code code) {
        flag(
                "table.warning",
                "1 while the table has a warning with this code",
                table -> table.warns(code),
                "code",
                code.name());
    }

    /** Taken at the scrape, so it goes on growing while the database cannot be sampled. */
    private void age(String name, String help, Function<TableStatus, @Nullable Instant> since) {
        gauge(name, help, table -> MeterGroup.secondsSince(since.apply(table), clock.instant()));
    }

    private void flag(String name, String help, Predicate<TableStatus> holds, String... labels) {
        gauge(name, help, table -> holds.test(table) ? 1 : 0, labels);
    }

    private void gauge(String name, String help, ToDoubleFunction<TableStatus> value, String... labels) {
        meters.gauge(
                name,
                help,
                () -> {
                    TableStatus sampled = status;
                    return sampled == null ? Double.NaN : value.applyAsDouble(sampled);
                },
                labels);
    }

    private Counter changed(String change) {
        return meters.counter("rows.changed", "The net effect of refreshes on the table", "change", change);
    }

    private Counter refreshes(RefreshStatus ended) {
        return meters.counter("refreshes", "Refreshes of the table that ended", "status", ended.name());
    }
}
