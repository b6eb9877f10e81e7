package dev.highwater.input.delta;

import dev.highwater.format.ColumnFact;
import dev.highwater.format.LogicalField;
import dev.highwater.input.FileStatistics;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.PathValue;
import dev.highwater.storage.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Takes partition values from the snapshot, and for any other column replays the log again with its statistics. */
record DeltaStatistics(DeltaLog log, DeltaSnapshot snapshot) implements FileStatistics {

    /** The snapshot has been read already, so such a fault lies in the statistics or in a file that has been removed. */
    private static final Set<ErrorCode> UNUSABLE =
            Set.of(ErrorCode.LIMIT_EXCEEDED, ErrorCode.BAD_FILE, ErrorCode.PATH_NOT_ALLOWED);

    @Override
    public List<LogicalField> columns() {
        return snapshot.schema().columns();
    }

    @Override
    public void forEachFile(List<LogicalField> wanted, Visitor visitor) {
        for (DeltaFile file : snapshot.files()) {
            visitor.visit(
                    file.logged().path(),
                    column -> partitionValue(file, column).stream()
                            .<ColumnFact>map(value -> new ColumnFact.Constant(value.text()))
                            .toList());
        }
        List<LogicalField> stored = snapshot.files().stream()
                .limit(1)
                .flatMap(file -> wanted.stream()
                        .filter(column -> partitionValue(file, column).isEmpty()))
                .toList();
        if (stored.isEmpty()) {
            return;
        }
        try {
            replay((path, logged) ->
                    visitor.visit(path, column -> stored.contains(column) ? logged.about(column) : List.of()));
        } catch (HighwaterException e) {
            if (!UNUSABLE.contains(e.failure().code())) {
                throw e;
            }
        }
    }

    private void replay(BiConsumer<String, LoggedStatistics> visitor) {
        Set<CheckpointStatistics.Added> lacking = new HashSet<>();
        List<Entry.File> checkpoint = log.forEachFile((file, json) -> {
            if (json == null) {
                lacking.add(CheckpointStatistics.Added.of(file));
            } else {
                visitor.accept(file.logged().path(), LoggedStatistics.parse(json));
            }
        });
        if (!lacking.isEmpty()) {
            checkpoint.forEach(new CheckpointStatistics(log.table(), lacking, visitor)::read);
        }
    }

    private static Optional<PathValue> partitionValue(DeltaFile file, LogicalField column) {
        return file.partitionValues().stream()
                .filter(value -> value.variable().equals(column.name()))
                .findFirst();
    }
}
