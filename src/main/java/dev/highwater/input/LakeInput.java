package dev.highwater.input;

import dev.highwater.model.LedgerEntry;
import dev.highwater.model.StateTime;
import dev.highwater.model.Warning;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One table's files as a lake holds them. An instance serves one refresh or request, and asks the lake nothing before it must. */
public interface LakeInput {

    /** What it means that a file which was applied is no longer listed. */
    enum MissingFile {
        /** It was a piece of history. What it decided stands, and could not be derived again. */
        EXPIRED,
        /** Its rows stay, until a full refresh or a recompute is allowed to lose them. */
        KEPT,
        /** Its rows go. */
        DELETED,
        /** A newer snapshot has other files in its place, into which some of its rows may have moved. */
        SUPERSEDED,
        /** It was part of an export of the whole table, and the export that is in force decides every row. */
        OUTDATED
    }

    /** All of the table's files, but of those that belong to hours only the ones within the window. */
    Listing list(HourWindow window);

    /** Narrows a listing to the files that count now, where newer ones take the place of others that are still there. */
    default Listing inForce(Listing listing, Supplier<List<LedgerEntry>> applied) {
        return listing;
    }

    /** Says so if following the files in force would be a step back, because applied ones have gone without a successor. */
    default Optional<Warning> setback(LedgerDiff diff) {
        return Optional.empty();
    }

    MissingFile missingFile();

    /** How messages name the {@linkplain LakeFile#isBase base} files. */
    String baseName();

    /** The hour that a file of this path would belong to, whether or not it exists. */
    default Optional<Instant> hourOf(String path) {
        return Optional.empty();
    }

    /** The date by which a lookback passes over a file of this path that belongs to no hour. */
    default Optional<Instant> dateOf(String path) {
        return Optional.empty();
    }

    /** Whether this file, though not listed, says which rows of the listed ones are deleted. */
    default boolean holdsDeletes(String path) {
        return false;
    }

    /** Whether any one file shows the columns of all. */
    default boolean filesShareColumns() {
        return false;
    }

    /** What a table format knows of the values in its files. Such a table holds each key once. */
    default Optional<FileStatistics> statistics() {
        return Optional.empty();
    }

    /** Where the input is a series of states, the time of the one that these files were just read from. */
    default Optional<StateTime> timeOf(List<LakeFile> read) {
        return Optional.empty();
    }

    /** The files of every such state that is whole and can still be read, by its time. */
    default NavigableMap<Instant, List<LakeFile>> states(HourWindow window) {
        return new TreeMap<>();
    }

    /** Loads the place that the table has reached in this input's own history, if it has one. */
    default Position position(Session session, Target table) {
        return Position.NONE;
    }
}
