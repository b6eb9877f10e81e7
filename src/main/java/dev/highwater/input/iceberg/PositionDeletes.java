package dev.highwater.input.iceberg;

import dev.highwater.format.LogicalField;
import dev.highwater.format.RowSelection;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.storage.Storage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** A file whose rows each name a data file, by its very address, and a position in it. */
record PositionDeletes(String tableUuid, CommittedFile file) implements Deletes {

    private static final List<LogicalField> FIELDS =
            List.of(field("file_path", 2147483546, ColumnType.BINARY), field("pos", 2147483545, ColumnType.INTEGER));

    private static final DeleteCache<PositionDeletes, Map<ByteBuffer, RoaringBitmap>> READ =
            new DeleteCache<>(byAddress -> byAddress.entrySet().stream()
                    .mapToLong(entry ->
                            entry.getKey().remaining() + entry.getValue().getLongSizeInBytes())
                    .sum());

    @Override
    public String path() {
        return file.path();
    }

    @Override
    public void markIn(DeletedRows deleted) {
        RoaringBitmap positions = READ.get(deleted.storage(), this, () -> read(deleted.storage(), deleted.limits()))
                .get(StandardCharsets.UTF_8.encode(deleted.address()));
        if (positions != null) {
            deleted.add(positions);
        }
    }

    private Map<ByteBuffer, RoaringBitmap> read(Storage storage, Limits limits) {
        Map<ByteBuffer, RoaringBitmap> byAddress = new HashMap<>();
        List<Column> values = FIELDS.stream()
                .map(field -> Column.of(field.name(), field.type()))
                .toList();
        file.scan(storage, limits, FIELDS, values, RowSelection.ALL, (row, position) -> {
            if (row.isNull(0) || row.isNull(1) || row.longValue(1) < 0) {
                throw ErrorCode.BAD_FILE.atLine(
                        path(),
                        position + 1,
                        null,
                        "a position delete lacks its file or its position. Repair the table");
            }
            // No data file with deletes has more rows.
            if (row.longValue(1) <= Integer.MAX_VALUE) {
                positionsOf(row, byAddress).add((int) row.longValue(1));
            }
        });
        return byAddress;
    }

    private static RoaringBitmap positionsOf(Row row, Map<ByteBuffer, RoaringBitmap> byAddress) {
        RoaringBitmap known = byAddress.get(ByteBuffer.wrap(row.buffer(0), row.offset(0), row.length(0)));
        return known != null
                ? known
                : byAddress.computeIfAbsent(
                        ByteBuffer.wrap(
                                Arrays.copyOfRange(row.buffer(0), row.offset(0), row.offset(0) + row.length(0))),
                        first -> new RoaringBitmap());
    }

    private static LogicalField field(String name, int id, ColumnType type) {
        return new LogicalField(name, name, id, type, null, null, List.of(), List.of(name), null, null, null);
    }
}
