package dev.highwater.input;

import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The version of a versioned input that a table's rows reflect. The input stores it, in the commit of those rows. */
public interface Position {

    /** For an input of which the ledger says all. */
    Position NONE = new Position() {};

    /** A version as a refresh reports it, in the field of its kind of input. */
    record Version(@Nullable Long deltaVersion, @Nullable String icebergSnapshot) {
        static final Version NONE = new Version(null, null);
    }

    /** Whether the input has had no newer version, which spares listing it. */
    default boolean isLatest() {
        return false;
    }

    /** Whether the files in the ledger would still give the rows that they gave. */
    default boolean trustsLedger() {
        return true;
    }

    /** Says so if the way from the applied version to the listed one, which has lost these files, cannot be traced. */
    default Optional<Warning> gap(List<LedgerEntry> missing) {
        return Optional.empty();
    }

    /** The listed file, to be read for only the rows by which it differs from the applied version, if those can be told. */
    default Optional<LakeFile> amendment(LakeFile listed, LedgerEntry applied) {
        return Optional.empty();
    }

    /** Where the last refresh left the table, which must have been loaded. */
    default Version applied() {
        return Version.NONE;
    }

    /** The version that was listed, or else the applied one. */
    default Version reached() {
        return Version.NONE;
    }

    /** Stores the version that was reached. */
    default void advance() {}

    default void forget() {}
}
