package dev.highwater.discovery;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.CompiledChecks;
import dev.highwater.format.ErasureFilter;
import dev.highwater.format.FileHead;
import dev.highwater.format.OpenFile;
import dev.highwater.format.RowFilter;
import dev.highwater.input.AmbiguousBinaries;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.UndeclaredColumns;
import dev.highwater.input.propose.DeleteCheck;
import dev.highwater.model.BadRow;
import dev.highwater.model.CheckFailures;
import dev.highwater.model.Column;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.RowJson;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.storage.Lake;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes one {@link Preview}, from the files and with the readers that a first refresh would use. */
final class Previewer implements FileHead.Sink {

    private static final int MAX_ROWS = 100;
    private static final int MAX_BAD_ROWS = 100;
    private static final int MAX_ANSWER_BYTES = 8 << 20;
    private static final int MAX_FILES = 100;

    /** What is looked at, which is more than what is shown where the filter leaves rows out. */
    private static final int MAX_RECORDS = 200_000;

    private static final long MAX_RECORD_BYTES = 64 << 20;

    private final Lake lake;
    private final Limits limits;
    private final HashingKey hashingKey;
    private final ErasureFilter erasures;
    private final long[] checkFailures;
    private final Map<String, Long> droppedByNullColumn = new LinkedHashMap<>();
    private final List<JsonNode> rows = new ArrayList<>();
    private final List<Preview.PreviewBadRow> badRows = new ArrayList<>();
    private final List<Warning> addedColumns = new ArrayList<>();
    private final UndeclaredColumns undeclared = new UndeclaredColumns();
    private final AmbiguousBinaries binaries = new AmbiguousBinaries();
    private TableSpec table;
    private RowFilter filter;
    private CompiledChecks checks;
    private @Nullable LakeFile current;
    private int records;
    private long recordBytes;
    private long answerBytes;

    Previewer(Lake lake, TableSpec table, ErasedKeys erased, HashingKey hashingKey, Limits limits) {
        this.lake = lake;
        this.table = table;
        this.limits = limits;
        this.hashingKey = hashingKey;
        checks = CompiledChecks.of(table);
        filter = RowFilter.of(table, table.filter());
        erasures = new ErasureFilter(table, erased, limits);
        checkFailures = new long[table.checks().size()];
    }

    Preview read(Instant now) {
        LakeInput input = InputKinds.open(lake, table.input());
        Listing listing = input.inForce(input.list(HourWindow.asOf(table.input(), now)), List::of);
        boolean complete = listing.files().size() <= MAX_FILES;
        for (LakeFile file : listing.files().stream().limit(MAX_FILES).toList()) {
            if (isFull() || !readFile(file)) {
                complete = false;
                break;
            }
        }
        List<Warning> warnings = Stream.of(
                        listing.ignored().stream(),
                        addedColumns.stream().limit(UndeclaredColumns.MAX_WARNINGS),
                        undeclared.warnings().stream(),
                        binaries.warnings().stream(),
                        droppedNulls(),
                        unmatchedDeletes(listing))
                .flatMap(Function.identity())
                .toList();
        return new Preview(
                rows,
                badRows,
                CheckFailures.of(checkFailures).named(table.checks()),
                droppedByNullColumn.values().stream().mapToLong(Long::longValue).sum(),
                warnings,
                complete && answerBytes <= MAX_ANSWER_BYTES);
    }

    @Override
    public void row(Row row, long line) {
        long bytes = RowJson.bytesOf(row);
        records++;
        recordBytes += bytes;
        if (row.operation() != Operation.UPSERT || erasures.drops(row)) {
            return;
        }
        if (!filter.matches(row)) {
            filter.nullThatDrops(row).ifPresent(column -> droppedByNullColumn.merge(column, 1L, Long::sum));
        } else if (makeRoom(bytes)) {
            rows.add(RowJson.of(table.columns(), row));
        }
    }

    @Override
    public void failedCheck(Row row, int check) {
        if (!erasures.drops(row)) {
            checkFailures[check]++;
        }
    }

    @Override
    public void badRow(BadRow bad, Operation operation) {
        records++;
        erasures.screen(bad).ifPresent(this::show);
    }

    private void show(BadRow bad) {
        if (makeRoom(bad.raw().length())) {
            badRows.add(new Preview.PreviewBadRow(
                    requireNonNull(current).path(), bad.line(), bad.column(), bad.reason(), bad.raw()));
        }
    }

    @Override
    public boolean isFull() {
        return rows.size() == MAX_ROWS
                || badRows.size() == MAX_BAD_ROWS
                || answerBytes > MAX_ANSWER_BYTES
                || records >= MAX_RECORDS
                || recordBytes >= MAX_RECORD_BYTES;
    }

    private Stream<Warning> droppedNulls() {
        return droppedByNullColumn.entrySet().stream()
                .map(dropped -> Warning.of(
                        Warning.Code.FILTER_DROPS_NULLS,
                        "The filter drops the rows in which %s is null (%d of those read). To keep them, use isDistinctFrom in place of ne, or give the column a default"
                                .formatted(dropped.getKey(), dropped.getValue())));
    }

    /** This takes a reading of its own, since the rows that are shown are far too few to tell. */
    private Stream<Warning> unmatchedDeletes(Listing listing) {
        return DeleteCheck.of(lake.storage(), table, limits, listing.files(), true).faulty().stream()
                .map(file -> Warning.about(Warning.Code.DELETES_UNMATCHED, file.path(), file.fault(table)));
    }

    private boolean makeRoom(long bytes) {
        answerBytes += bytes;
        return answerBytes <= MAX_ANSWER_BYTES;
    }

    private boolean readFile(LakeFile file) {
        current = file;
        for (Column column : UndeclaredColumns.toAdd(lake.storage(), file, table, List.of(), limits)) {
            table = table.plus(List.of(column));
            filter = RowFilter.of(table, table.filter()); // the columns that are not stored have moved
            checks = CompiledChecks.of(table);
            String message =
                    "column %s would be added to the table as %s".formatted(column.sourceName(), column.name());
            addedColumns.add(Warning.about(Warning.Code.COLUMN_ADDED, file.path(), message));
        }
        try (OpenFile open = file.open(lake.storage(), table, limits, hashingKey, checks)) {
            boolean isWhole = FileHead.read(open, this);
            undeclared.notePassedOver(file.path(), UndeclaredColumns.toPassOver(file, open, table));
            binaries.note(file.path(), open.ambiguousBinaries());
            return isWhole;
        }
    }
}
