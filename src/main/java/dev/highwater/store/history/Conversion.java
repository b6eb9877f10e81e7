package dev.highwater.store.history;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.StoreAs;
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
    private static final String TIME_OF_DAY = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?";
    private static final String OFFSET = "(Z|[+-]\\d\\d(:?\\d\\d)?)";

    boolean isNeeded() {
        return !new Columns(versions.session(), versions.history())
                .ofOtherType()
                .isEmpty();
    }

    /** Fails rather than lose a value of a version. */
    void convert() {
        Session session = versions.session();
        Target history = versions.history();
        Target hidden = versions.main().hiddenChanges();
        for (Column column : new Columns(session, history).ofOtherType()) {
            Locks.exclusively(session, history, Locks.PATIENT_TURNS);
            refusingBadValues(column, () -> {
                if (session.holds(about(history, column, "select exists (select from {table} where {isOdd})"))) {
                    throw refusal(column, null);
                }
                alter(history, column);
            });
        }
        for (Column column : new Columns(session, hidden).ofOtherType()) {
            boolean isKey = versions.spec().primaryKey().contains(column.name());
            refusingBadValues(column, () -> {
                session.run(about(
                        hidden,
                        column,
                        isKey
                                ? "delete from {table} where {isOdd}"
                                : "update {table} set {column} = null where {isOdd}"));
                alter(hidden, column);
            });
        }
    }

    /** A change of type allows no subquery, so a list becomes an array by way of that array's text. */
    private void alter(Target table, Column column) {
        Session session = versions.session();
        if (column.isArray()) {
            session.run(about(table, column, "alter table {table} alter column {column} type text using {text}"));
            session.run(about(table, column, """
                    update {table} set {column} = case when jsonb_typeof(cast({column} as jsonb)) = 'array'
                        then cast(array(select jsonb_array_elements_text(cast({column} as jsonb))) as text) end
                    where {column} is not null"""));
        }
        session.run(about(
                table, column, "alter table {table} alter column {column} type {type} using cast({text} as {type})"));
    }

    private void refusingBadValues(Column column, Runnable steps) {
        try {
            steps.run();
        } catch (DataAccessException e) {
            throw DatabaseErrors.isBadValue(e) || DatabaseErrors.hasState(e, DatabaseErrors.UNIQUE_VIOLATION)
                    ? refusal(column, e)
                    : e;
        }
    }

    /** The {@code text} of an array is its JSON, as files spell it. */
    private Sql about(Target table, Column column, String statement) {
        String name = Sql.quote(column.name());
        Sql text = Sql.of("""
                (case when cast(pg_typeof({column}) as text) like '%[]' then cast(to_jsonb({column}) as text)
                      else cast({column} as text) end)""").with("column", name);
        return table.sql(statement)
                .with("column", name)
                .with("text", text)
                .with("type", Target.type(column))
                .with("isOdd", column.isArray() ? isOddList(column.element(), text) : isOdd(column, text));
    }

    private Sql isOddList(Column element, Sql text) {
        return Sql.of("""
                case when jsonb_typeof(cast({text} as jsonb)) <> 'array' then jsonb_typeof(cast({text} as jsonb)) <> 'null'
                     else exists (select from jsonb_array_elements(cast({text} as jsonb)) _hw_list (_hw_element)
                                  where jsonb_typeof(_hw_element) in ('array', 'object') or {isOdd}) end""").with("text", text).with("isOdd", isOdd(element, Sql.text("(_hw_element #>> '{}')")));
    }

    /** A cast would cut a text that is too long. */
    private Sql isOdd(Column column, Sql text) {
        StoreAs storeAs = column.storeAs();
        String misfit = storeAs == null
                ? "false"
                : switch (storeAs.scalar()) {
                    case VARCHAR -> "char_length({text}) > " + storeAs.length();
                    case SMALLINT -> "cast({text} as numeric) not between -32768 and 32767";
                    case INTEGER -> "cast({text} as numeric) not between -2147483648 and 2147483647";
                    default -> "false";
                };
        return Sql.of("case when {text} !~* {spelling} then true else " + misfit + " end")
                .with("text", text)
                .bind("spelling", "^(" + spelling(column) + ")$");
    }

    /** What means the same to PostgreSQL as to a reader of the table's files. For bytes that is nothing. */
    private String spelling(Column column) {
        boolean inUtc = versions.spec().timeZone().equals(ZoneOffset.UTC);
        boolean dotMayGroup =
                String.valueOf(versions.spec().csv().decimalSeparator()).equals(",");
        return switch (column.type()) {
            case STRING -> column.isStoredAs(StoreAs.Scalar.TIME) ? TIME_OF_DAY : ".*";
            case GUID, JSON -> ".*";
            case INTEGER -> "-?\\d+";
            case DECIMAL, DOUBLE -> (dotMayGroup ? "(?!.*\\.\\d{3}$)" : "") + "-?\\d+(\\.\\d+)?(e[+-]?\\d+)?";
            case BOOLEAN -> "true|false|0|1";
            case DATE -> DAY + (inUtc ? "(" + TIME + "(Z|\\+00)?)?" : "");
            case DATETIME ->
                column.isStoredAs(StoreAs.Scalar.TIMESTAMP)
                        ? DAY + "(" + TIME + (inUtc ? "(Z|\\+00(:00)?)?" : "") + ")?"
                        : DAY + (inUtc ? "(" + TIME + OFFSET + "?)?" : TIME + OFFSET);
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
                                        column.storeAs() == null
                                                ? column.type().wireName()
                                                : column.storeAs().spelling())),
                cause);
    }
}
