package dev.highwater.input.hourly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Trend;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.store.diff.ChangeOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the keys of a sample from the newest file back to FullData, to see how the times of their rows move. */
final class TrendMeter {

    private static final int MAX_KEYS = 20_000;

    /** An export may lag behind its changes, and times without an offset may be local. */
    private static final Duration NEAR_AN_HOUR = Duration.ofDays(2);

    /** The times are those of the measured columns. A date that cannot be read yet has its fingerprint. */
    private record Version(@Nullable Instant hour, long content, List<@Nullable Long> times) {}

    private static final class Tally {
        int rises;
        int falls;
        int stays;
        int nearHour;
    }

    private final TableSpec table;
    private final int[] slots;
    private final List<Tally> tallies;
    private final Map<UUID, Version> later = new HashMap<>();
    private int upserts;

    private TrendMeter(TableSpec table, List<String> columns) {
        this.table = table;
        slots = columns.stream().mapToInt(table::indexOf).toArray();
        tallies = Stream.generate(Tally::new).limit(slots.length).toList();
    }

    /** @param table has the columns as date-times, or as strings where their pattern is not known */
    static Map<String, Trend> measure(TableSpec table, List<String> columns, List<LakeFile> files, Sampler sampler) {
        TrendMeter meter = new TrendMeter(table, columns);
        files.stream()
                .filter(file -> file.role() != FileRole.DELETES)
                .sorted(ChangeOrder.FILES.reversed())
                .forEach(file -> {
                    if (file.hour() != null || !meter.later.isEmpty()) {
                        sampler.observe(table, file, row -> meter.see(row, file.hour()));
                    }
                });
        return IntStream.range(0, columns.size()).boxed().collect(toMap(columns::get, meter::trendOf));
    }

    private Trend trendOf(int column) {
        Tally tally = tallies.get(column);
        return new Trend(tally.rises, tally.falls, tally.stays, 2 * tally.nearHour > upserts);
    }

    private void see(Row row, @Nullable Instant hour) {
        if (hour != null) {
            upserts++;
            for (int column = 0; column < slots.length; column++) {
                tallies.get(column).nearHour += isNear(row, slots[column], hour) ? 1 : 0;
            }
        }
        if (!table.hasKey()) {
            return;
        }
        KeyDigest digest = new KeyDigest();
        table.primaryKey().forEach(name -> digest.add(row, table.indexOf(name)));
        UUID key = digest.value();
        Version next = later.get(key);
        if (next != null || (hour != null && later.size() < MAX_KEYS)) {
            Version version = versionOf(row, hour);
            later.put(key, version);
            if (next != null && !Objects.equals(hour, next.hour()) && version.content() != next.content()) {
                compare(version, next, row);
            }
        }
    }

    private void compare(Version before, Version after, Row row) {
        for (int column = 0; column < slots.length; column++) {
            Long was = before.times().get(column);
            Long is = after.times().get(column);
            Tally tally = tallies.get(column);
            if (was == null || is == null) {
                continue;
            }
            if (was.equals(is)) {
                tally.stays++;
            } else if (is > was || row.type(slots[column]) == ColumnType.STRING) {
                tally.rises++;
            } else {
                tally.falls++;
            }
        }
    }

    private Version versionOf(Row row, @Nullable Instant hour) {
        long content = 0;
        for (int slot = 0; slot < row.size(); slot++) {
            content = SampledColumn.combine(content, SampledColumn.fingerprintOf(String.valueOf(row.text(slot))));
        }
        List<@Nullable Long> times = new ArrayList<>();
        for (int slot : slots) {
            times.add(timeOf(row, slot));
        }
        return new Version(hour, content, times);
    }

    /** In microseconds, of which a long holds every year that a table can. */
    private static @Nullable Long timeOf(Row row, int slot) {
        if (row.isNull(slot) || row.isInfinite(slot)) {
            return null;
        }
        return row.type(slot) == ColumnType.STRING
                ? SampledColumn.fingerprintOf(requireNonNull(row.text(slot)))
                : TimeUnit.SECONDS.toMicros(row.epochSecond(slot)) + TimeUnit.NANOSECONDS.toMicros(row.nano(slot));
    }

    private static boolean isNear(Row row, int slot, Instant hour) {
        return row.type(slot) == ColumnType.DATETIME
                && !row.isNull(slot)
                && !row.isInfinite(slot)
                && Math.abs(row.epochSecond(slot) - hour.getEpochSecond()) <= NEAR_AN_HOUR.toSeconds();
    }
}
