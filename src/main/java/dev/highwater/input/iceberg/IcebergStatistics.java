package dev.highwater.input.iceberg;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ColumnFact;
import dev.highwater.format.LogicalField;
import dev.highwater.input.FileStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.Type;

/** Reads the manifests of the current snapshot again, now with the metrics of some columns. */
record IcebergStatistics(IcebergSchema schema, ScanPlanner planner, Optional<Snapshot> snapshot)
        implements FileStatistics {

    @Override
    public List<LogicalField> columns() {
        return schema.current().columns();
    }

    @Override
    public void forEachFile(List<LogicalField> wanted, Visitor visitor) {
        snapshot.ifPresent(current -> planner.withMetrics(
                current,
                wanted.stream().map(LogicalField::name).toList(),
                (path, task) -> visitor.visit(path, column -> facts(task, requireNonNull(column.id())))));
    }

    /** Each file is partitioned by the spec that it was written under. */
    private List<ColumnFact> facts(FileScanTask task, int fieldId) {
        Type type = requireNonNull(schema.typeOf(fieldId));
        if (!type.isPrimitiveType()) {
            return List.of();
        }
        List<ColumnFact> facts = new ArrayList<>(new ColumnMetrics(task.file(), fieldId, type).facts());
        List<PartitionField> fields = task.spec().fields();
        for (int at = 0; at < fields.size(); at++) {
            if (fields.get(at).sourceId() == fieldId) {
                facts.addAll(PartitionFacts.of(
                        fields.get(at).transform(),
                        type,
                        task.file().partition().get(at, Object.class)));
            }
        }
        return facts;
    }
}
