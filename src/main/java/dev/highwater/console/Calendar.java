package dev.highwater.console;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.SkippedFile;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.store.query.TableRecords;
import dev.highwater.web.PageRequest;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a table's hours, or of the longer periods that its files are dated by. */
sealed interface Calendar permits HourCalendar, DateCalendar {

    /** The hours of a day, the days of a month, or the months of a year. */
    record Row(LocalDate date, List<Periods.Cell> cells, long changes) {}

    /** What is read of a table's periods, newest first. */
    record Reader(
            Input input,
            TableStatus table,
            List<SkippedFile> skipped,
            Function<PageRequest, List<TableRecords.Hour>> read) {

        Periods before(Instant end, int limit) {
            return new Periods(input, table, read.apply(new PageRequest(limit, List.of(end.toString()))), skipped);
        }
    }

    /** Newest first. */
    List<Row> rows();

    /** The heading of each cell of a row. */
    List<String> columns();

    /** Empty if the rows show all that there is, or a year and more. */
    default List<HourCalendar.Tile> year() {
        return List.of();
    }

    @Nullable
    LocalDate earlier();

    @Nullable
    LocalDate later();

    /** Null for a table that has not been loaded. */
    static @Nullable Calendar of(Reader reader, @Nullable Instant until) {
        Instant processedUntil = reader.table().processedUntil();
        if (processedUntil == null) {
            return null;
        }
        Instant lastFiles = requireNonNullElse(reader.table().latestDataHour(), processedUntil);
        // A change log's files are read as they appear, also those whose date is yet to come.
        Instant newest = Collections.max(List.of(processedUntil, lastFiles));
        return reader.input().period() == Grain.HOUR
                ? HourCalendar.of(reader, newest, lastFiles, until)
                : DateCalendar.of(reader, newest, lastFiles, until);
    }
}
