package dev.highwater.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** An error as users see it: what failed, where, why, and what to do. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Failure(
        ErrorCode code,
        String message,
        boolean retryable,
        @Nullable String relativePath,
        @Nullable Long line,
        @Nullable String column) {

    public static Failure of(ErrorCode code, String message) {
        return new Failure(code, message, isRetryable(code), null, null, null);
    }

    /** The message is the place, then the cause. */
    public static Failure inFile(
            ErrorCode code, String relativePath, @Nullable Long line, @Nullable String column, String cause) {
        String place =
                relativePath + (line == null ? "" : ", line " + line) + (column == null ? "" : ", column " + column);
        return new Failure(code, place + ": " + cause, isRetryable(code), relativePath, line, column);
    }

    private static boolean isRetryable(ErrorCode code) {
        return code.category() == ErrorCode.Category.TRANSIENT;
    }
}
