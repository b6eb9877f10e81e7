package dev.highwater.store.query;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.RowJson;
import dev.highwater.model.StoreAs;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Selects the declared columns of a table, its history or its feed, and spells them as the API does. */
record RowValues(Session session, Target target) {

    /** A column that was declared while a reader held the table reads as null until a refresh has added it. */
    String selectList(String alias) {
        List<String> present = new Columns(session, target).names();
        return target.spec().columns().stream()
                .map(column -> present.contains(column.name())
                        ? selected(alias + "." + Sql.quote(column.name()), column)
                        : "null")
                .collect(joining(", "));
    }

    /** From a result that begins with the {@link #selectList}. */
    JsonNode read(ResultSet result) throws SQLException {
        List<Column> columns = target.spec().columns();
        String[] texts = new String[columns.size()];
        for (int column = 0; column < texts.length; column++) {
            if (result.getObject(column + 1) != null) {
                texts[column] = text(result, column + 1, columns.get(column));
            }
        }
        return RowJson.of(columns, column -> texts[column]);
    }

    /** The driver's own times of day end before 24:00. */
    static String selected(String value, Column column) {
        boolean holdsTimes = (column.isArray() ? column.element() : column).isStoredAs(StoreAs.Scalar.TIME);
        return holdsTimes ? "cast(%s as text%s)".formatted(value, column.isArray() ? "[]" : "") : value;
    }

    /** The standard spelling of a value that was {@link #selected}, and is not null. */
    static String text(ResultSet result, int index, Column column) throws SQLException {
        if (column.isArray()) {
            return array(result.getArray(index), column.element());
        }
        return switch (column.type()) {
            case STRING, INTEGER, GUID, JSON -> result.getString(index);
            case DECIMAL -> result.getBigDecimal(index).toPlainString();
            case DOUBLE ->
                column.storeAs() == null
                        ? Double.toString(result.getDouble(index))
                        : Float.toString(result.getFloat(index));
            case BOOLEAN -> Boolean.toString(result.getBoolean(index));
            case DATE -> spelled(result.getObject(index, LocalDate.class));
            case DATETIME ->
                TableRows.spelled(
                        column.storeAs() == null
                                ? result.getObject(index, OffsetDateTime.class).toInstant()
                                : instantOf(result.getObject(index, LocalDateTime.class)));
            case BINARY -> Base64.getEncoder().encodeToString(result.getBytes(index));
        };
    }

    private static String array(Array array, Column element) throws SQLException {
        List<@Nullable String> texts = new ArrayList<>();
        try (ResultSet elements = array.getResultSet()) {
            while (elements.next()) {
                texts.add(elements.getObject(2) == null ? null : text(elements, 2, element));
            }
        }
        return RowJson.array(element, texts);
    }

    /** The driver gives the infinities as the ends of Java's calendar. */
    private static String spelled(LocalDate date) {
        return date.equals(LocalDate.MAX) ? "infinity" : date.equals(LocalDate.MIN) ? "-infinity" : date.toString();
    }

    private static Instant instantOf(LocalDateTime clock) {
        return clock.equals(LocalDateTime.MAX)
                ? Instant.MAX
                : clock.equals(LocalDateTime.MIN) ? Instant.MIN : clock.toInstant(ZoneOffset.UTC);
    }
}
