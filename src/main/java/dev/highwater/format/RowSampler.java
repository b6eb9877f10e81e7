package dev.highwater.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.format.infer.FileSample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Samples a file whose columns are known, by reading it as a refresh would. */
final class RowSampler implements FileHead.Sink {

    private final List<SampledColumn> columns;
    private final boolean nested;
    private int rows;
    private int records;
    private long bytes;

    private RowSampler(List<Column> stored, Set<String> onlyNulls, boolean nested) {
        this.nested = nested;
        columns = stored.stream()
                .map(column -> new SampledColumn(
                        column.name(), column.type(), column.storeAs(), onlyNulls.contains(column.name())))
                .toList();
    }

    static FileSample sample(UndefinedFile source, List<Column> stored, Set<String> onlyNulls) {
        RowSampler sampler = new RowSampler(stored, onlyNulls, !source.pointer().isEmpty());
        List<Column> unfitted =
                stored.stream().map(column -> column.withStoreAs(null)).toList();
        try (OpenFile file = Formats.open(source.request(CsvDialect.DEFAULT, unfitted))) {
            FileHead.read(file, sampler);
        }
        return new FileSample(sampler.columns, sampler.rows);
    }

    @Override
    public void row(Row row, long line) {
        if (nested && IntStream.range(0, columns.size()).allMatch(row::isNull)) {
            records++; // the object itself is null
            return;
        }
        for (int slot = 0; slot < columns.size(); slot++) {
            ColumnType type = row.type(slot);
            if (row.isNull(slot)) {
                columns.get(slot).addNull();
            } else if (type == ColumnType.STRING || type == ColumnType.JSON || type == ColumnType.BINARY) {
                add(slot, row.buffer(slot), row.offset(slot), row.length(slot));
            } else {
                byte[] text = requireNonNull(row.text(slot)).getBytes(UTF_8);
                add(slot, text, 0, text.length);
            }
        }
        rows++;
        records++;
    }

    @Override
    public void badRow(BadRow badRow, Operation operation) {
        records++;
        bytes += badRow.raw().length();
    }

    @Override
    public boolean isFull() {
        return FileSample.isEnough(records, columns.size(), bytes);
    }

    private void add(int slot, byte[] text, int offset, int length) {
        columns.get(slot).add(text, offset, offset + length, /* quoted= */ true);
        bytes += length;
    }
}
