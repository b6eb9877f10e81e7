package dev.highwater.store.query;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a sample of a table's rows says of its columns. Each fraction is a share of all rows, from 0 to 1.
 *
 * @param estimated always true: only the number of rows is exact
 * @param analyzedAt when the sample was taken; null while there is none
 */
public record Profile(boolean estimated, @Nullable Instant analyzedAt, long rowCount, List<ColumnProfile> columns) {

    /** Its estimates are null, and its lists empty, where the sample says nothing. */
    public record ColumnProfile(
            String name,
            ColumnType type,
            @Nullable Double nullFraction,
            @Nullable Long distinct,
            @Nullable JsonNode min,
            @Nullable JsonNode max,
            List<CommonValue> commonValues,
            List<Bucket> histogram) {

        static ColumnProfile unknown(Column column) {
            return new ColumnProfile(column.name(), column.type(), null, null, null, null, List.of(), List.of());
        }
    }

    public record CommonValue(JsonNode value, double fraction) {}

    /** It holds {@code from}. Only the last also holds {@code to}. */
    public record Bucket(JsonNode from, JsonNode to, double fraction) {}
}
