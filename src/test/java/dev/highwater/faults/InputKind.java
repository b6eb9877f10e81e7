package dev.highwater.faults;

import dev.highwater.input.delta.DeltaWorkload;
import dev.highwater.input.iceberg.IcebergWorkload;
import dev.highwater.input.snapshots.SnapshotWorkload;
import dev.highwater.input.synapse.SynapseWorkload;
import dev.highwater.model.InputType;
import dev.highwater.run.ChangeLogWorkload;
import dev.highwater.run.FileSetWorkload;
import dev.highwater.run.KeyedWorkload;
import dev.highwater.run.KeylessWorkload;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.Workload;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A kind of input, as far as it has workloads of its own. */
record InputKind(String title, BiFunction<Integer, FolderLake, Workload<?>> workloads) {

    static List<InputKind> all() {
        return Stream.of(InputType.values()).flatMap(InputKind::of).toList();
    }

    private static Stream<InputKind> of(InputType type) {
        return switch (type) {
            case HOURLY -> Stream.of(new InputKind("hourly", KeyedWorkload::new));
            case FILESET ->
                Stream.of(
                        new InputKind("fileset with a key", FileSetWorkload::new),
                        new InputKind("fileset without a key", KeylessWorkload::new));
            case CHANGES -> Stream.of(new InputKind("changes", ChangeLogWorkload::new));
            case SNAPSHOTS -> Stream.of(new InputKind("snapshots", SnapshotWorkload::new));
            case SYNAPSE_LINK -> Stream.of(new InputKind("synapseLink", SynapseWorkload::new));
            case DELTA ->
                Stream.of(new InputKind("delta", (seed, lake) -> new DeltaWorkload(seed, lake, InputKind::now)));
            case ICEBERG -> Stream.of(new InputKind("iceberg", IcebergWorkload::new));
        };
    }

    /** As exact as Delta has the time of a commit. */
    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
