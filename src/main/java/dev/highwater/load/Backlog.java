package dev.highwater.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.HighwaterException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of one load, handed to its lanes largest first, and the failure that ends it. Thread-safe. */
final class Backlog {

    private record Fault(@Nullable FileTask task, RuntimeException error) {

        /** Lanes fail in any order, but users are told of the first bad line of the first bad file. */
        static final Comparator<Fault> EARLIEST = Comparator.comparingInt((Fault fault) ->
                        fault.task == null ? -1 : fault.task.file().rank())
                .thenComparingLong(Fault::line);

        long line() {
            return error instanceof HighwaterException known
                    ? requireNonNullElse(known.failure().line(), 0L)
                    : 0;
        }
    }

    private final List<FileProgress> files;
    private final Function<FileProgress, FileTask> newTask;
    private final PrimitiveIterator.OfInt waiting;
    private final Deque<FileTask> started = new ArrayDeque<>();

    /** With the place of each among the files. A task lives only while its file is read. */
    private final Map<FileTask, Integer> unfinished = new HashMap<>();

    private final LoadedFile[] results;
    private final List<Fault> faults = new ArrayList<>();

    Backlog(List<FileProgress> files, Function<FileProgress, FileTask> newTask) {
        this.files = files;
        this.newTask = newTask;
        this.results = new LoadedFile[files.size()];
        this.waiting = Arrays.stream(IntStream.range(0, files.size())
                        .boxed()
                        .sorted(Comparator.comparingLong(
                                place -> -files.get(place).file().bytes()))
                        .mapToInt(Integer::intValue)
                        .toArray())
                .iterator();
    }

    /** A file that nobody reads yet, or else one that others do, so that no lane idles beside a large file. */
    synchronized @Nullable FileTask next() {
        FileTask task = waiting.hasNext() ? begin(waiting.nextInt()) : started.poll();
        if (task != null) {
            started.add(task);
        }
        return task;
    }

    synchronized void exhausted(FileTask task) {
        started.remove(task);
    }

    /** Takes the result of a file from the last lane that has left it. */
    synchronized void finish(FileTask task, LoadedFile result) {
        results[requireNonNull(unfinished.remove(task))] = result;
    }

    /** For when no lane is left. */
    synchronized void closeUnfinished() {
        unfinished.keySet().forEach(FileTask::close);
    }

    /** In the order of the files, all of which have been read. */
    synchronized List<LoadedFile> results() {
        return List.of(results);
    }

    private FileTask begin(int place) {
        FileTask task = newTask.apply(files.get(place));
        unfinished.put(task, place);
        return task;
    }

    synchronized void fail(@Nullable FileTask task, RuntimeException error) {
        faults.add(new Fault(task, error));
    }

    synchronized boolean hasFailed() {
        return !faults.isEmpty();
    }

    synchronized void throwIfFailed() {
        Fault first = faults.stream().min(Fault.EARLIEST).orElse(null);
        if (first == null) {
            return;
        }
        if (first.task() != null) {
            first.task().markFailed();
            first.task().requireSameVersion(); // what looks like bad data may be a file that is still being written
        }
        throw first.error();
    }
}
