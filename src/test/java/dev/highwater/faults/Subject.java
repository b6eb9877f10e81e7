package dev.highwater.faults;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.MemoryBucket;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;

/** A workload's table in the fleet, in a source of its own. Its lake is written in a local folder, and read from the bucket. */
final class Subject {

    private static final int MIN_STEPS = 2;
    private static final int MAX_STEPS = 14;

    final InputKind kind;
    final String source;
    final Workload<?> workload;
    final Optional<TrackingChecks> tracking;

    private final MemoryBucket bucket;
    private final Path folder;
    private int stepsLeft;

    Subject(InputKind kind, IntPredicate wantedSeeds, Fleet fleet, Random random) throws IOException {
        int seed = random.ints(0, Integer.MAX_VALUE)
                .filter(wantedSeeds)
                .findFirst()
                .orElseThrow();
        this.kind = kind;
        this.source = "w" + seed;
        this.bucket = fleet.bucket;
        this.folder = Files.createDirectories(fleet.lakes.resolve(source));
        FolderLake lake = new FolderLake(folder);
        lake.write("README.txt", "A bucket has no empty folders.");
        this.workload = kind.workloads().apply(seed, lake);
        this.tracking = workload.newChecks(source);
        this.stepsLeft = random.nextInt(MIN_STEPS, MAX_STEPS + 1);
        fleet.putSource(source, "{enabled: false}");
        fleet.put("/sources/" + source + "/tables/t", workload.definition());
    }

    boolean hasNext() {
        return stepsLeft > 0;
    }

    Workload.Step<?> next() throws IOException {
        stepsLeft--;
        Workload.Step<?> step = workload.next();
        bucket.mirror(source, folder);
        return step;
    }
}
