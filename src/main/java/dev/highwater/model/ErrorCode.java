package dev.highwater.model;

import org.jspecify.annotations.Nullable;

/** The stable codes of errors. Programs depend on them: add, never rename. */
public enum ErrorCode {
    INVALID_REQUEST(Category.INVALID),
    PATH_NOT_ALLOWED(Category.INVALID),
    UNAUTHORIZED(Category.INVALID),
    FORBIDDEN(Category.INVALID),
    METHOD_NOT_ALLOWED(Category.INVALID),
    NOT_ACCEPTABLE(Category.INVALID),
    UNSUPPORTED_MEDIA_TYPE(Category.INVALID),

    NOT_FOUND(Category.MISSING),

    FEED_EXPIRED(Category.GONE),

    PRECONDITION_FAILED(Category.STALE),

    ALREADY_EXISTS(Category.CONFLICT),
    SOURCE_NOT_EMPTY(Category.CONFLICT),
    TABLES_NOT_LISTED(Category.CONFLICT),
    FULL_REFRESH_REQUIRED(Category.CONFLICT),
    EDIT_PENDING(Category.CONFLICT),
    REFRESH_ENDED(Category.CONFLICT),
    IDEMPOTENCY_KEY_REUSED(Category.CONFLICT),
    FILE_REWRITTEN(Category.CONFLICT),
    NOT_LOADED(Category.CONFLICT),
    TARGET_EXISTS(Category.CONFLICT),
    TARGET_CHANGED(Category.CONFLICT),
    DEPENDENT_OBJECTS(Category.CONFLICT),
    CONSTRAINT_VIOLATED(Category.CONFLICT),
    ROW_SECURITY(Category.CONFLICT),
    EMPTY_SOURCE(Category.CONFLICT),
    HISTORY_MISSING(Category.CONFLICT),
    INCOMPLETE_SOURCE(Category.CONFLICT),
    MASS_DELETE(Category.CONFLICT),

    FOLDER_NOT_FOUND(Category.DATA),
    BAD_FILE(Category.DATA),
    BAD_ROW(Category.DATA),
    MISSING_COLUMN(Category.DATA),
    UNDECLARED_COLUMN(Category.DATA),
    DUPLICATE_KEYS(Category.DATA),
    DELTA_FEATURE_UNSUPPORTED(Category.DATA),
    ICEBERG_FEATURE_UNSUPPORTED(Category.DATA),
    LIMIT_EXCEEDED(Category.DATA),

    CREDENTIALS_REJECTED(Category.DATA),
    CREDENTIALS_EXPIRED(Category.DATA),
    ACCESS_DENIED(Category.DATA),
    CONTAINER_NOT_FOUND(Category.DATA),
    STORAGE_REFUSED(Category.DATA),
    CATALOG_REFUSED(Category.DATA),
    TABLE_NOT_IN_CATALOG(Category.DATA),
    HOST_NOT_ALLOWED(Category.CONFLICT),
    WRONG_SECRET_KEY(Category.CONFLICT),
    WRONG_HASH_KEY(Category.CONFLICT),
    ERASURES_EXIST(Category.CONFLICT),

    FILE_CHANGED(Category.TRANSIENT),
    TABLE_BUSY(Category.TRANSIENT),
    STORAGE_ERROR(Category.TRANSIENT),
    CATALOG_UNAVAILABLE(Category.TRANSIENT),
    DATABASE_UNAVAILABLE(Category.TRANSIENT),

    SPARK_UNAVAILABLE(Category.TRANSIENT),
    ISSUER_UNAVAILABLE(Category.TRANSIENT),
    SERVICE_BUSY(Category.TRANSIENT),

    DISK_FULL(Category.INTERNAL),

    DATABASE_ERROR(Category.INTERNAL),
    INTERNAL_ERROR(Category.INTERNAL);

    /** Whose move it is; decides the HTTP status, and whether trying again can help. */
    public enum Category {
        INVALID,
        MISSING,
        GONE,
        STALE,
        CONFLICT,
        DATA,
        TRANSIENT,
        INTERNAL
    }

    private final Category category;

    ErrorCode(Category category) {
        this.category = category;
    }

    public Category category() {
        return category;
    }

    /** An error with this code that is about a whole file or folder. */
    public HighwaterException inFile(String relativePath, String finding) {
        return inFile(relativePath, finding, null);
    }

    public HighwaterException inFile(String relativePath, String finding, @Nullable Throwable cause) {
        return new HighwaterException(Failure.inFile(this, relativePath, null, null, finding), cause);
    }

    public HighwaterException atLine(
            String relativePath, @Nullable Long line, @Nullable String column, String finding) {
        return new HighwaterException(Failure.inFile(this, relativePath, line, column, finding));
    }
}
