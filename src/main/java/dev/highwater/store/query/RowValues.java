package dev.highwater.store.query;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.RowJson;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Selects the declared columns of a table, its history or its feed, and spells them as the API does. */
record RowValues(Session session, Target target) {

    /** A column that was declared while a reader held the table reads as null until a refresh has added it. */
    String selectList(String alias) {
        List<String> present = new Columns(session, target).names();
        return target.spec().columns().stream()
                .map(column -> present.contains(column.name()) ? alias + "." + Sql.quote(column.name()) : "null")
                .collect(joining(", "));
    }

    /** From a result that begins with the {@link #selectList}. */
    JsonNode read(ResultSet result) throws SQLException {
        List<Column> columns = target.spec().columns();
        String[] texts = new String[columns.size()];
        for (int column = 0; column < texts.length; column++) {
            if (result.getObject(column + 1) != null) {
                texts[column] =
                        TableRows.text(result, column + 1, columns.get(column).type());
            }
        }
        return RowJson.of(columns, column -> texts[column]);
    }
}
