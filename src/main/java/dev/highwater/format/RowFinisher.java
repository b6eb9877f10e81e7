package dev.highwater.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.NullMarkers;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.PathValue;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the rows of one part of a file, whatever its format. For each record the reader gives every column that the
 * matching found a value, through {@link #text}, {@link #setNull} or {@link #row}, and then calls {@link #finish}.
 * The other columns are filled here. For one thread.
 */
public final class RowFinisher {

    /** In place of a column, for a fault of the whole record. */
    public static final int NO_COLUMN = RowRules.NO_COLUMN;

    private final ReadRequest request;
    private final List<Column> columns;
    private final RowSink sink;
    private final Row row;
    private final ValueParser[] parsers;
    private final RowFitter fitter;
    private final RowRules rules;
    private final RowChecks checks;
    private final boolean withholds;
    private final BadRowKey key;
    private final int maxFieldBytes;

    private final ColumnMatching matching;
    private final @Nullable ChangeRecord change;
    private final @Nullable ComputedColumns computed;

    /** Those of this record, of which the first few are every record's. */
    private final List<RowRules.Fault> faults = new ArrayList<>();

    private int faultsOfEveryRow;
    private RowRules.@Nullable Fault faultOfFile;
    private ErrorCode code = ErrorCode.BAD_ROW;

    public RowFinisher(ReadRequest request, ColumnMatching matching, FileHabits habits, RowSink sink) {
        TableSpec table = request.table();
        this.request = request;
        this.columns = table.readColumns();
        this.sink = sink;
        this.matching = matching;
        row = new Row(columns);
        row.setOperation(request.role().operation());
        parsers = new ValueParser[columns.size()];
        computed = ComputedColumns.of(request, row, parsers, this::excuses, this::excused);
        key = new BadRowKey(request, row, computed);
        fitter = new RowFitter(request, row);
        rules = new RowRules(table, request.role());
        change = table.input()
                .changeFields()
                .map(fields -> new ChangeRecord(request, fields, row, computed))
                .orElse(null);
        checks = new RowChecks(request.checks(), row, change == null ? column -> false : change::leavesUnchanged, sink);
        withholds = table.hasHashes();
        maxFieldBytes = request.limits().maxFieldBytes();
        List<Column> deletedAt = request.role() == FileRole.DELETES ? table.readForDeleteTime() : List.of();
        for (int column = 0; column < parsers.length; column++) {
            parsers[column] = request.newParser(column, habits);
            if (request.role() == FileRole.DELETES
                    && (deletedAt.contains(columns.get(column))
                            || columns.get(column).name().equals(table.lastUpdated()))) {
                // A delete without a timestamp has a meaning of its own.
                parsers[column].ignoreDefault();
            }
            if (matching.fieldOf(column) == ColumnMatching.ABSENT && matching.isRead(columns.get(column))) {
                fillOnce(column);
            }
        }
        keepFaults();
    }

    public static String fieldTooLong(Limits limits) {
        return "a field is over %d bytes long, the limit HIGHWATER_LIMITS_MAX_FIELD_BYTES"
                .formatted(limits.maxFieldBytes());
    }

    public static String recordTooLong(Limits limits) {
        return "the record is over %d bytes long, the limit HIGHWATER_LIMITS_MAX_RECORD_BYTES"
                .formatted(limits.maxRecordBytes());
    }

    /** For values that are typed already. What is set here is not checked again. */
    public Row row() {
        return row;
    }

    public BadRowKey key() {
        return key;
    }

    /** The bytes need not be valid UTF-8, and must stay as they are until the row is finished. */
    public void text(int column, byte[] text, int offset, int length) {
        if (length > maxFieldBytes) {
            reject(column, ErrorCode.LIMIT_EXCEEDED, fieldTooLong(request.limits()));
            return;
        }
        if (change != null && change.takesAsUnchanged(column, text, offset, length)) {
            return;
        }
        try {
            parsers[column].parse(text, offset, length, row);
        } catch (BadValue bad) {
            String shown = withholds ? Withholding.MARK : Excerpt.quoted(text, offset, offset + length);
            reject(column, bad.code(), shown + " " + advised(bad, text, offset, length));
        }
    }

    /** For a text that means null unless it is a value of the column. */
    public void textOrNull(int column, byte[] text, int offset, int length) {
        try {
            parsers[column].parse(text, offset, length, row);
        } catch (BadValue noValue) {
            setNull(column);
        }
    }

    /** Gives a column that the matching found one value for all rows, before the first of them. */
    public void setInEveryRow(int column, @Nullable String value) {
        if (value == null) {
            setNull(column);
        } else {
            byte[] bytes = value.getBytes(UTF_8);
            text(column, bytes, 0, bytes.length);
        }
        keepFaults();
    }

    private void keepFaults() {
        faultsOfEveryRow = faults.size();
        checks.keepExcuses();
    }

    /** Sets the column's default, or null. */
    public void setNull(int column) {
        try {
            parsers[column].parseNull(row);
        } catch (BadValue bad) {
            reject(column, ErrorCode.BAD_ROW, "the column's default " + bad.fault());
        }
    }

    /** Makes this record a bad row. The column may be {@link #NO_COLUMN}. */
    public void reject(int column, String reason) {
        note(column, ErrorCode.BAD_ROW, reason);
    }

    /** For one value. Any code but {@code BAD_ROW} fails the file at {@link #finish}. Otherwise a record's first fault that matters is told. */
    public void reject(int column, ErrorCode severity, String reason) {
        if (severity != ErrorCode.BAD_ROW || !checks.excusesBadValue(column)) {
            note(column, severity, reason);
        }
    }

    private boolean excuses(int column) {
        return checks.excusesBadValue(column);
    }

    private BitSet excused() {
        return checks.unreadable();
    }

    private void note(int column, ErrorCode severity, String reason) {
        if (column != NO_COLUMN) {
            key.lacks(column);
        }
        if (severity == ErrorCode.BAD_ROW) {
            faults.add(new RowRules.Fault(column, reason));
        } else if (faultOfFile == null) {
            faultOfFile = new RowRules.Fault(column, reason);
            code = severity;
        }
    }

    /** Hands the sink a row or a bad row; {@code raw} is asked only for the latter. */
    public void finish(long line, Supplier<String> raw) {
        if (faultOfFile != null) {
            throw request.failure(code, line, labelOf(faultOfFile), faultOfFile.reason());
        }
        fitter.fit(faults);
        RowRules.Fault found = checks.complete(judge(line));
        if (found != null) {
            sink.badRow(badRow(line, found, raw.get()), row.operation());
        } else if (row.operation() != Operation.IGNORE) {
            sink.row(row, line);
        }
        if (faults.size() > faultsOfEveryRow) {
            faults.subList(faultsOfEveryRow, faults.size()).clear();
            key.forget();
        }
    }

    private BadRow badRow(long line, RowRules.Fault fault, String raw) {
        return new BadRow(
                line,
                labelOf(fault),
                withholds ? Withholding.reason(fault.reason()) : fault.reason(),
                Excerpt.raw(withholds ? Withholding.raw(raw) : raw),
                key.take());
    }

    private RowRules.@Nullable Fault judge(long line) {
        if (change == null) {
            RowRules.Fault fault =
                    !faults.isEmpty() ? faults.get(0) : computed == null ? null : computed.compute(column -> false);
            return fault == null ? rules.faultOf(row) : fault;
        }
        RowRules.Fault fault = change.complete(faults);
        if (row.operation() == Operation.UPSERT) {
            matching.requireColumnsOfUpsert(line);
        }
        return fault == null ? rules.faultOf(row) : fault;
    }

    private @Nullable String labelOf(RowRules.Fault fault) {
        return fault.column() == NO_COLUMN ? null : columns.get(fault.column()).label();
    }

    /** What is advised for other values does not help with a null marker. */
    private String advised(BadValue bad, byte[] text, int offset, int length) {
        boolean takesMarkers = request.table().input().formatOf(request.role()) == FileFormat.CSV;
        return takesMarkers && NullMarkers.isLikely(text, offset, offset + length)
                ? bad.fault().split(";", 2)[0] + "; if it means null, add it to csv.nullValues"
                : bad.fault();
    }

    /** A column that the file does not hold has the same value in every row. */
    private void fillOnce(int column) {
        Optional<PathValue> value = PathColumns.valueOf(columns.get(column), request.pathValues());
        if (value.isEmpty()) {
            setNull(column);
            return;
        }
        try {
            PathColumns.set(request.table(), column, value.get(), request.limits(), request.hashingKey(), row);
        } catch (BadValue bad) {
            reject(
                    column,
                    ErrorCode.BAD_ROW,
                    "the path's %s %s"
                            .formatted(Excerpt.quoted(String.valueOf(value.get().text())), bad.fault()));
        }
    }
}
