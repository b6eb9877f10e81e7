package dev.highwater.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An error as users see it: what failed, where, why, and what to do.
 *
 * @param version that of the file which a refresh has failed on
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Failure(
        ErrorCode code,
        String message,
        boolean retryable,
        @Nullable String relativePath,
        @Nullable String version,
        @Nullable Long line,
        @Nullable String column) {

    /** The codes whose messages never quote a file's content. PostgreSQL's may, since a trigger can raise any error. */
    private static final Set<ErrorCode> FREE_OF_VALUES = EnumSet.of(
            ErrorCode.NOT_FOUND,
            ErrorCode.PATH_NOT_ALLOWED,
            ErrorCode.FULL_REFRESH_REQUIRED,
            ErrorCode.NOT_LOADED,
            ErrorCode.TARGET_EXISTS,
            ErrorCode.TARGET_CHANGED,
            ErrorCode.ROW_SECURITY,
            ErrorCode.EMPTY_SOURCE,
            ErrorCode.HISTORY_MISSING,
            ErrorCode.INCOMPLETE_SOURCE,
            ErrorCode.MASS_DELETE,
            ErrorCode.FOLDER_NOT_FOUND,
            ErrorCode.DELTA_FEATURE_UNSUPPORTED,
            ErrorCode.ICEBERG_FEATURE_UNSUPPORTED,
            ErrorCode.CREDENTIALS_REJECTED,
            ErrorCode.CREDENTIALS_EXPIRED,
            ErrorCode.ACCESS_DENIED,
            ErrorCode.CONTAINER_NOT_FOUND,
            ErrorCode.STORAGE_REFUSED,
            ErrorCode.CATALOG_REFUSED,
            ErrorCode.CATALOG_UNAVAILABLE,
            ErrorCode.TABLE_NOT_IN_CATALOG,
            ErrorCode.HOST_NOT_ALLOWED,
            ErrorCode.WRONG_SECRET_KEY,
            ErrorCode.WRONG_HASH_KEY,
            ErrorCode.ERASURES_EXIST,
            ErrorCode.FILE_CHANGED,
            ErrorCode.STORAGE_ERROR,
            ErrorCode.SPARK_UNAVAILABLE,
            ErrorCode.DISK_FULL,
            ErrorCode.INTERNAL_ERROR);

    static final String WITHHELD = "The details may quote the data, and need a token with the scope data";

    static final String REDACTED = "The details may have quoted the data, and were removed by an erasure";

    public static Failure of(ErrorCode code, String message) {
        return new Failure(code, message, isRetryable(code), null, null, null, null);
    }

    /** The message is the place, then the cause. */
    public static Failure inFile(
            ErrorCode code, String relativePath, @Nullable Long line, @Nullable String column, String cause) {
        String place =
                relativePath + (line == null ? "" : ", line " + line) + (column == null ? "" : ", column " + column);
        return new Failure(code, place + ": " + cause, isRetryable(code), relativePath, null, line, column);
    }

    public Failure inVersion(@Nullable String ofFile) {
        return new Failure(code, message, retryable, relativePath, ofFile, line, column);
    }

    /** For those who may not see rows. The name of an undeclared column is a value if its file lacks a header. */
    public Failure withoutValues() {
        return withDetails(WITHHELD);
    }

    /** As it is kept after an erasure. */
    public Failure redacted() {
        return withDetails(REDACTED);
    }

    private Failure withDetails(String note) {
        if (FREE_OF_VALUES.contains(code)) {
            return this;
        }
        return relativePath == null
                ? of(code, note)
                : inFile(code, relativePath, line, code == ErrorCode.BAD_ROW ? column : null, note)
                        .inVersion(version);
    }

    /** For the status, once another refresh has ended without getting past this. */
    public Warning asWarning() {
        return new Warning(
                Warning.Code.REFRESH_FAILED,
                "An earlier refresh failed with %s. %s".formatted(code, message),
                relativePath);
    }

    private static boolean isRetryable(ErrorCode code) {
        return code.category() == ErrorCode.Category.TRANSIENT;
    }
}
