package dev.highwater.discovery;

import dev.highwater.model.CheckCount;
import dev.highwater.model.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The first rows of a table's files, as they are read and before changes to one key are settled.
 *
 * @param checks like {@code droppedForNull}, among all records that were read
 * @param droppedForNull how many rows the filter has left out only because a value is null
 * @param complete whether every file was read to its end
 */
public record Preview(
        List<JsonNode> rows,
        List<PreviewBadRow> badRows,
        List<CheckCount> checks,
        long droppedForNull,
        List<Warning> warnings,
        boolean complete) {

    public record PreviewBadRow(
            String relativePath, long line, @Nullable String column, String reason, String raw) {}
}
