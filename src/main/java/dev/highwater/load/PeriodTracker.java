package dev.highwater.load;

import dev.highwater.model.ColumnType;
import dev.highwater.model.Grain;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TimeRange;
import dev.highwater.store.schema.Partitions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the values of a partition column: their range, and the partitions that they need. */
final class PeriodTracker {

    private final int column;
    private final Layout layout;
    private final Grain grain;
    private final Limits limits;
    private final Consumer<Instant> onNewPeriod;
    private final Set<Instant> periods = new HashSet<>();
    private long firstSecond = Long.MAX_VALUE;
    private long lastSecond = Long.MIN_VALUE;
    private int lastNano;
    private long periodStart;
    private long periodEnd;

    PeriodTracker(TableSpec spec, Layout.PartitionBy partitionBy, Limits limits, Consumer<Instant> onNewPeriod) {
        this.onNewPeriod = onNewPeriod;
        this.column = spec.indexOf(partitionBy.column());
        this.layout = spec.layout();
        this.grain = partitionBy.grain();
        this.limits = limits;
    }

    void see(Row row, boolean needsPartition) {
        boolean isDate = row.type(column) == ColumnType.DATE;
        long second = isDate ? row.longValue(column) * 86_400 : row.epochSecond(column);
        int nano = isDate ? 0 : row.nano(column);
        firstSecond = Math.min(firstSecond, second);
        if (second > lastSecond || (second == lastSecond && nano > lastNano)) {
            lastSecond = second;
            lastNano = nano;
        }
        if (needsPartition && (second < periodStart || second >= periodEnd)) {
            Instant start = grain.floor(Instant.ofEpochSecond(second));
            periodStart = start.getEpochSecond();
            periodEnd = grain.next(start).getEpochSecond();
            if (periods.add(start)) {
                Partitions.requireWithinLimit(periods.size(), layout, limits);
                onNewPeriod.accept(start);
            }
        }
    }

    @Nullable
    TimeRange range() {
        return firstSecond > lastSecond
                ? null
                : new TimeRange(
                        Instant.ofEpochSecond(firstSecond),
                        Instant.ofEpochSecond(lastSecond, lastNano).truncatedTo(ChronoUnit.MICROS));
    }

    Set<Instant> periods() {
        return periods;
    }
}
