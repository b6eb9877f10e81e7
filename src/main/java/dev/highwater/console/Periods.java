package dev.highwater.console;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.SkippedFile;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.store.query.TableRecords;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known about each of the hours, days, months or years that a table's files are dated by. */
final class Periods {

    private static final int SHADES = 4;

    enum Kind {
        CHANGES,
        /** Its only files are skipped. */
        SKIPPED,
        /** Processed, and no file was there. */
        GAP,
        /** The same in a change log, whose producer writes no file while nothing changes. */
        NO_FILES,
        BEFORE_CUTOFF,
        BEFORE_FIRST_FILE,
        NOT_PROCESSED_YET
    }

    /** Its shade rises from 1 with its changes, and is 0 without files. */
    record Cell(
            Instant at,
            Kind kind,
            TableRecords.@Nullable Hour files,
            long skipped,
            long changes,
            int shade,
            boolean cutoff) {}

    private final Grain period;
    private final Kind withoutFiles;
    private final NavigableMap<Instant, TableRecords.Hour> withFiles = new TreeMap<>();
    private final NavigableMap<Instant, Long> skipped;
    private final Instant processedUntil;
    private final @Nullable Instant cutoff;

    /** For a table that has been loaded. */
    Periods(Input input, TableStatus table, List<TableRecords.Hour> withFiles, List<SkippedFile> skipped) {
        this.period = input.period();
        this.withoutFiles = input.changeFields().isPresent() ? Kind.NO_FILES : Kind.GAP;
        withFiles.forEach(each -> this.withFiles.put(each.hour(), each));
        this.skipped = SkippedPeriods.of(input, skipped);
        this.processedUntil = period.floor(requireNonNull(table.processedUntil()));
        Instant from = table.processIncrementalFrom();
        this.cutoff = from == null ? null : period.floor(from);
    }

    Grain period() {
        return period;
    }

    /** The first that is worth showing: the last that the cutoff leaves out, or else the first with files. */
    Instant beginning() {
        if (cutoff != null) {
            return period.floor(cutoff.minusSeconds(1));
        }
        Instant firstApplied = withFiles.isEmpty() ? processedUntil : withFiles.firstKey();
        return skipped.headMap(firstApplied).isEmpty() ? firstApplied : skipped.firstKey();
    }

    /** Newest first, each as long as the grain. Their shades compare them with each other. */
    List<Calendar.Row> rows(Instant first, Instant last, Grain grain) {
        long most = changesIn(first, grain.next(last)).max().orElse(0);
        return Stream.iterate(first, start -> !start.isAfter(last), grain::next)
                .sorted(Comparator.reverseOrder())
                .map(start -> new Calendar.Row(
                        dayOf(start),
                        Stream.iterate(start, at -> at.isBefore(grain.next(start)), period::next)
                                .map(at -> cell(at, most))
                                .toList(),
                        changesIn(start, grain.next(start)).sum()))
                .toList();
    }

    /** A day without files is of the kind of its last hour. */
    Kind kindOf(LocalDate day) {
        Instant end = startOf(day.plusDays(1));
        return kindOf(
                period.floor(end.minusSeconds(1)),
                !withFiles.subMap(startOf(day), end).isEmpty(),
                !skipped.subMap(startOf(day), end).isEmpty());
    }

    long changesOn(LocalDate day) {
        return changesIn(startOf(day), startOf(day.plusDays(1))).sum();
    }

    static int shade(Kind kind, long changes, long most) {
        return kind == Kind.CHANGES ? Math.max(1, (int) Math.ceil((double) SHADES * changes / Math.max(1, most))) : 0;
    }

    static LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, UTC);
    }

    static Instant startOf(LocalDate day) {
        return day.atStartOfDay(UTC).toInstant();
    }

    private Cell cell(Instant at, long most) {
        Kind kind = kindOf(at, withFiles.containsKey(at), skipped.containsKey(at));
        long changes = changesIn(at, period.next(at)).sum();
        return new Cell(
                at,
                kind,
                withFiles.get(at),
                skipped.getOrDefault(at, 0L),
                changes,
                shade(kind, changes, most),
                at.equals(cutoff));
    }

    private LongStream changesIn(Instant start, Instant end) {
        return withFiles.subMap(start, end).values().stream().mapToLong(each -> each.upserts() + each.deletes());
    }

    private Kind kindOf(Instant start, boolean hasFiles, boolean hasSkipped) {
        if (cutoff != null && start.isBefore(cutoff)) {
            return Kind.BEFORE_CUTOFF;
        } else if (hasFiles) {
            return Kind.CHANGES;
        } else if (hasSkipped) {
            return Kind.SKIPPED;
        } else if (!start.isBefore(processedUntil)) {
            return Kind.NOT_PROCESSED_YET;
        }
        return start.isBefore(beginning()) ? Kind.BEFORE_FIRST_FILE : withoutFiles;
    }
}
