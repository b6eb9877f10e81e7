package dev.highwater.store.ledger;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What is known about a table that has been loaded. It changes in the same commit as the rows.
 *
 * @param processedUntil the end of the last hour that was looked at; null for an input without hours
 * @param cutoff the first hour that may ever be read
 * @param fullyListedAt when every hour was last listed; null if the next refresh has to
 * @param addedColumns the columns that were found in files and are not in the definition
 * @param backfillColumns the columns that were declared or added after rows had been loaded without them
 * @param ignoredColumns the undeclared columns of applied files, in lower case
 * @param lastFileAt when a file last came that had not been seen before
 * @param waitingFrom the earliest date of a file that was not ready when last listed
 */
public record TableState(
        long rowCount,
        @Nullable Instant processedUntil,
        @Nullable Instant cutoff,
        @Nullable Instant fullyListedAt,
        List<Column> addedColumns,
        List<String> backfillColumns,
        List<String> ignoredColumns,
        @Nullable Instant lastFileAt,
        @Nullable Instant waitingFrom) {

    public static final TableState EMPTY =
            new TableState(0, null, null, null, List.of(), List.of(), List.of(), null, null);

    private static final JsonMapper JSON = new JsonMapper();

    /** The stored form of an added column. */
    private record Added(String name, ColumnType type, String sourceName) {}

    public static Optional<TableState> load(Session session, long tableId) {
        return session
                .list(
                        Sql.of("select * from highwater.table_state where table_id = {id}")
                                .bind("id", tableId),
                        (row, number) -> from(row))
                .stream()
                .findFirst();
    }

    /** Reads a row of {@code table_state}. */
    public static TableState from(ResultSet row) throws SQLException {
        return new TableState(
                row.getLong("row_count"),
                Session.instant(row, "processed_until"),
                Session.instant(row, "cutoff"),
                Session.instant(row, "fully_listed_at"),
                readAddedColumns(row.getString("added_columns")),
                List.of((String[]) row.getArray("backfill_columns").getArray()),
                List.of((String[]) row.getArray("ignored_columns").getArray()),
                Session.instant(row, "last_file_at"),
                Session.instant(row, "waiting_from"));
    }

    public static List<Column> readAddedColumns(String stored) {
        return Stream.of(JSON.readValue(stored, Added[].class))
                .map(added -> Column.found(added.name(), added.type(), added.sourceName()))
                .toList();
    }

    /** Of a table that is about to be taken over. */
    public static TableState ofUnknownFiles(long rowCount, List<Column> addedColumns) {
        return new TableState(rowCount, null, null, null, addedColumns, List.of(), List.of(), null, null);
    }

    /** The table as it stands: as it is defined, and with the columns that files have added. */
    public Target withAddedColumns(Target defined) {
        return defined.with(defined.spec().plus(addedColumns));
    }

    /** After an edit that needs no reload, which declares these columns and may declare some that files had added. */
    public TableState edited(TableSpec declared, List<String> newColumns) {
        List<Column> all = declared.plus(addedColumns).columns();
        List<Column> stillAdded = all.subList(declared.columns().size(), all.size());
        List<String> backfill =
                Stream.concat(backfillColumns.stream(), newColumns.stream()).toList();
        return new TableState(
                rowCount,
                processedUntil,
                cutoff,
                null, // the edit may bear on files of any date
                stillAdded,
                backfill,
                ignoredColumns,
                lastFileAt,
                waitingFrom);
    }

    public TableState withRowCount(long rows) {
        return new TableState(
                rows,
                processedUntil,
                cutoff,
                fullyListedAt,
                addedColumns,
                backfillColumns,
                ignoredColumns,
                lastFileAt,
                waitingFrom);
    }

    public TableState withTimes(
            @Nullable Instant until, @Nullable Instant from, @Nullable Instant listedAt, @Nullable Instant fileAt) {
        return new TableState(
                rowCount, until, from, listedAt, addedColumns, backfillColumns, ignoredColumns, fileAt, waitingFrom);
    }

    public Optional<Warning> backfillWarning() {
        return backfillColumns.isEmpty()
                ? Optional.empty()
                : Optional.of(Warning.of(
                        Warning.Code.BACKFILL_NEEDED,
                        "Rows that were loaded earlier hold null in %s until a full refresh"
                                .formatted(String.join(", ", backfillColumns))));
    }

    public void save(Session session, long tableId) {
        List<Added> added = addedColumns.stream()
                .map(column -> new Added(column.name(), column.type(), column.sourceName()))
                .toList();
        session.run(Sql.of("""
                insert into highwater.table_state (table_id, row_count, processed_until, cutoff, fully_listed_at, added_columns,
                                                           backfill_columns, ignored_columns, last_file_at, waiting_from)
                        values ({id}, {rows}, {until}, {cutoff}, {listed}, {added}, {backfill}, {ignored}, {lastFile}, {waiting})
                        on conflict (table_id) do update
                        set (row_count, processed_until, cutoff, fully_listed_at, added_columns, backfill_columns, ignored_columns, last_file_at, waiting_from)
                          = (excluded.row_count, excluded.processed_until, excluded.cutoff, excluded.fully_listed_at,
                             excluded.added_columns, excluded.backfill_columns, excluded.ignored_columns, excluded.last_file_at, excluded.waiting_from)""")
                .bind("id", tableId)
                .bind("rows", rowCount)
                .bind("until", processedUntil)
                .bind("cutoff", cutoff)
                .bind("listed", fullyListedAt)
                .bind("added", JSON.writeValueAsString(added))
                .bind("lastFile", lastFileAt)
                .bind("waiting", waitingFrom)
                .bindEach("ignored", "text", ignoredColumns, name -> name)
                .bindEach("backfill", "text", backfillColumns, name -> name));
    }
}
