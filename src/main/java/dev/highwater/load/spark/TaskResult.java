package dev.highwater.load.spark;

import dev.highwater.load.Tally;
import dev.highwater.model.Checksum;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. A failure is a result too: Spark would try an exception again, and show it on its pages. */
record TaskResult(TaskProgress progress, double cpuSeconds, Ending ending) {

    sealed interface Ending {}

    /** The files are in the order of the {@link Assignment}. */
    record Loaded(List<File> files) implements Ending {

        record File(
                Tally tally,
                List<String> undeclaredColumns,
                List<String> ambiguousBinaries,
                @Nullable Checksum checksum) {}
    }

    record Failed(Failure failure) implements Ending {}

    record Crashed(String stackTrace) implements Ending {}

    List<Loaded.File> filesOrThrow() {
        if (ending instanceof Failed failed) {
            throw new HighwaterException(failed.failure());
        }
        if (ending instanceof Crashed crashed) {
            throw new IllegalStateException("On %s: %s".formatted(progress.worker(), crashed.stackTrace()));
        }
        return ((Loaded) ending).files();
    }
}
