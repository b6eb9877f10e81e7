package dev.highwater.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** Something that an admin should know about a table, or about a refresh that went on regardless. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Warning(Code code, String message, @Nullable String relativePath) {

    public enum Code {
        FILE_IGNORED,
        FILES_REPLACED,
        FULL_DATA_CHANGED,
        HISTORY_MISSING,
        DELTA_HISTORY_GAP,
        ICEBERG_HISTORY_GAP,
        SNAPSHOT_MISSING,
        DUPLICATE_KEYS,
        UNDECLARED_COLUMN,
        COLUMN_ADDED,
        BACKFILL_NEEDED,
        FILE_SKIPPED,
        FILES_PENDING,
        SOURCE_STALE,
        MASS_DELETE,
        FUTURE_TIMESTAMP,
        AMBIGUOUS_BINARY,
        DELETES_UNMATCHED,
        VALUES_UNKNOWN,
        STATISTICS_KEPT,
        HISTORY_INCOMPLETE,
        REFRESH_FAILED,
        VERIFY_FAILED,
        FILTER_DROPS_NULLS;

        /** Whether it tells of a state of the table, which lasts as long as its cause, and not of one refresh. */
        public boolean lasts() {
            return switch (this) {
                case DELTA_HISTORY_GAP,
                        ICEBERG_HISTORY_GAP,
                        UNDECLARED_COLUMN,
                        COLUMN_ADDED,
                        FILES_PENDING,
                        DELETES_UNMATCHED,
                        STATISTICS_KEPT,
                        HISTORY_INCOMPLETE,
                        FILTER_DROPS_NULLS -> false;
                case FILE_IGNORED,
                        FILES_REPLACED,
                        FULL_DATA_CHANGED,
                        HISTORY_MISSING,
                        SNAPSHOT_MISSING,
                        DUPLICATE_KEYS,
                        BACKFILL_NEEDED,
                        FILE_SKIPPED,
                        SOURCE_STALE,
                        MASS_DELETE,
                        FUTURE_TIMESTAMP,
                        AMBIGUOUS_BINARY,
                        VALUES_UNKNOWN,
                        REFRESH_FAILED,
                        VERIFY_FAILED -> true;
            };
        }

        /** Whether only an admin may be able to tell that its cause was meant, or is gone. */
        public boolean canBeDismissed() {
            return this == FILES_REPLACED || this == DUPLICATE_KEYS || this == MASS_DELETE || this == VERIFY_FAILED;
        }
    }

    public static Warning of(Code code, String message) {
        return new Warning(code, message, null);
    }

    public static Warning about(Code code, String relativePath, String message) {
        return new Warning(code, relativePath + ": " + message, relativePath);
    }

    /** For those who may not see rows. The name of an undeclared column is a value if its file lacks a header. */
    public Warning withoutValues() {
        return withDetails(Failure.WITHHELD);
    }

    /** As it is kept after an erasure. */
    public Warning redacted() {
        return withDetails(Failure.REDACTED);
    }

    private Warning withDetails(String note) {
        return switch (code) {
            case DUPLICATE_KEYS, UNDECLARED_COLUMN, COLUMN_ADDED, REFRESH_FAILED ->
                relativePath == null ? of(code, note) : about(code, relativePath, note);
            case FILE_IGNORED,
                    FILES_REPLACED,
                    FULL_DATA_CHANGED,
                    HISTORY_MISSING,
                    DELTA_HISTORY_GAP,
                    ICEBERG_HISTORY_GAP,
                    SNAPSHOT_MISSING,
                    BACKFILL_NEEDED,
                    FILE_SKIPPED,
                    FILES_PENDING,
                    SOURCE_STALE,
                    MASS_DELETE,
                    FUTURE_TIMESTAMP,
                    AMBIGUOUS_BINARY,
                    DELETES_UNMATCHED,
                    VALUES_UNKNOWN,
                    HISTORY_INCOMPLETE,
                    STATISTICS_KEPT,
                    FILTER_DROPS_NULLS,
                    VERIFY_FAILED -> this;
        };
    }
}
