package dev.highwater.load;

import java.util.List;

/** The way in which one attempt at a refresh has its files read into PostgreSQL. */
public interface Loading extends AutoCloseable {

    /** Reads the files to their ends and returns them in the given order, or throws. */
    List<LoadedFile> load(LoadOrder order, List<FileProgress> files, Progress progress);

    /** Whether all lanes are sure to run in this process. */
    default boolean isLocal() {
        return true;
    }

    /** Ends whatever has been kept running from one load to the next. */
    @Override
    default void close() {}
}
