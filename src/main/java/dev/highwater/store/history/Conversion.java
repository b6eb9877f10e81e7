package dev.highwater.store.history;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * Gives stored versions the new types of their columns. PostgreSQL knows nothing of a column's settings, and would guess at
 * much that files spell otherwise, so only standard spellings are converted.
 */
record Conversion(Versions versions) {
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = "[T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?";
    private static final String OFFSET = "(Z|[+-]\\d\\d(:?\\d\\d)?)";

    boolean isNeeded() {
        return !new Columns(versions.session(), versions.history())
                .ofOtherType()
                .isEmpty();
    }

    /** Fails rather than lose a value of a version. */
    void convert() {
        Session session = versions.session();
        Target hidden = versions.main().hiddenChanges();
        for (Column column : new Columns(session, versions.history()).ofOtherType()) {
            Locks.exclusively(session, versions.history(), Locks.PATIENT_TURNS);
            if (session.holds(about(versions.history(), column, "select exists (select from {table} where {isOdd})"))) {
                throw refusal(column, null);
            }
            alter(versions.history(), column);
        }
        for (Column column : new Columns(session, hidden).ofOtherType()) {
            boolean isKey = versions.spec().primaryKey().contains(column.name());
            session.run(about(
                    hidden,
                    column,
                    isKey ? "delete from {table} where {isOdd}" : "update {table} set {column} = null where {isOdd}"));
            alter(hidden, column);
        }
    }

    private void alter(Target table, Column column) {
        try {
            versions.session()
                    .run(
                            about(
                                    table,
                                    column,
                                    "alter table {table} alter column {column} type {type} using cast(cast({column} as text) as {type})"));
        } catch (DataAccessException e) {
            throw DatabaseErrors.isBadValue(e) || DatabaseErrors.hasState(e, DatabaseErrors.UNIQUE_VIOLATION)
                    ? refusal(column, e)
                    : e;
        }
    }

    private Sql about(Target table, Column column, String statement) {
        String name = Sql.quote(column.name());
        Sql isOdd = Sql.of("cast({column} as text) !~* {spelling}")
                .with("column", name)
                .bind("spelling", "^(" + spelling(column) + ")$");
        return table.sql(statement)
                .with("column", name)
                .with("type", Target.type(column))
                .with("isOdd", isOdd);
    }

    /** What means the same to PostgreSQL as to a reader of the table's files. For bytes that is nothing. */
    private String spelling(Column column) {
        boolean inUtc = versions.spec().timeZone().equals(ZoneOffset.UTC);
        boolean dotMayGroup =
                String.valueOf(versions.spec().csv().decimalSeparator()).equals(",");
        return switch (column.type()) {
            case STRING, GUID, JSON -> ".*";
            case INTEGER -> "-?\\d+";
            case DECIMAL, DOUBLE -> (dotMayGroup ? "(?!.*\\.\\d{3}$)" : "") + "-?\\d+(\\.\\d+)?(e[+-]?\\d+)?";
            case BOOLEAN -> "true|false|0|1";
            case DATE -> DAY + (inUtc ? "(" + TIME + "(Z|\\+00)?)?" : "");
            case DATETIME -> DAY + (inUtc ? "(" + TIME + OFFSET + "?)?" : TIME + OFFSET);
            case BINARY -> "(?!)";
        };
    }

    private HighwaterException refusal(Column column, @Nullable Throwable cause) {
        return new HighwaterException(
                Failure.of(
                        ErrorCode.TARGET_CHANGED,
                        "Earlier versions in %s hold values of %s that cannot safely become a %s, and no file gives them anew. Update those to a standard spelling or to null, or give the new type to a column of another name"
                                .formatted(
                                        versions.history().displayName(),
                                        column.name(),
                                        column.type().wireName())),
                cause);
    }
}
