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
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A kind of input, as far as it has workloads of its own.
 *
 * @param keyedSeeds those that give the table a key, or all if the seed has no say in that
 */
record InputKind(String title, BiFunction<Integer, FolderLake, Workload<?>> workloads, IntPredicate keyedSeeds) {

    private InputKind(String title, BiFunction<Integer, FolderLake, Workload<?>> workloads) {
        this(title, workloads, seed -> true);
    }

    static List<InputKind> all() {
        return Stream.of(InputType.values()).flatMap(InputKind::of).toList();
    }

    /** Whether the table has a feed, and a history if any of this kind can have one. */
    boolean isFullyTracked(int seed) {
        return TrackingChecks.areFor(seed) && keyedSeeds.test(seed);
    }

    private static Stream<InputKind> of(InputType type) {
        return switch (type) {
            case HOURLY -> Stream.of(new InputKind("hourly", KeyedWorkload::new));
            case FILESET ->
                Stream.of(
                        new InputKind("fileset with a key", FileSetWorkload::new),
                        new InputKind("fileset without a key", KeylessWorkload::new));
            case CHANGES -> Stream.of(new InputKind("changes", ChangeLogWorkload::new));
            case SNAPSHOTS -> Stream.of(new InputKind("snapshots", SnapshotWorkload::new, SnapshotWorkload::hasKey));
            case SYNAPSE_LINK -> Stream.of(new InputKind("synapseLink", SynapseWorkload::new));
            case DELTA ->
                Stream.of(new InputKind(
                        "delta", (seed, lake) -> new DeltaWorkload(seed, lake, InputKind::now), DeltaWorkload::hasKey));
            case ICEBERG -> Stream.of(new InputKind("iceberg", IcebergWorkload::new, IcebergWorkload::hasKey));
        };
    }

    /** As exact as Delta has the time of a commit. */
    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
