package dev.highwater.format.parquet;

import dev.highwater.format.ReadingMemory;
import dev.highwater.model.Limits;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;

/** Goes through a file ahead of parquet-java's own reader, which allocates whatever the file announces. */
public final class ParquetAudit {

    private ParquetAudit() {}

    /**
     * Fails the file unless these columns can be decoded, and fit into memory a whole row group at a time.
     *
     * @param isRead tells the columns by their path in the schema
     */
    public static void check(Storage storage, Entry.File file, Predicate<List<String>> isRead) {
        try (ParquetBytes bytes = new ParquetBytes(storage, file)) {
            ParquetFooter footer = ParquetFooter.read(bytes, Limits.DEFAULT);
            List<ColumnDescriptor> columns = footer.schema().getColumns();
            List<ParquetLeaf> leaves = IntStream.range(0, columns.size())
                    .mapToObj(chunk -> new ParquetLeaf(chunk, columns.get(chunk)))
                    .filter(leaf -> isRead.test(List.of(leaf.descriptor().getPath())))
                    .toList();
            ParquetTimes times = new ParquetTimes(ZoneOffset.UTC, footer.calendar());
            for (ParquetFooter.Group group : footer.groups()) {
                try (ParquetRowGroup open = new ParquetRowGroup(
                        bytes.fork(),
                        group,
                        leaves.size(),
                        times,
                        ReadingMemory.limitOfReader(Limits.DEFAULT),
                        ReadingMemory.HEAP.claim())) {
                    leaves.forEach(open::audit);
                }
            }
        }
    }
}
