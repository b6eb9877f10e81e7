package dev.highwater.input;

import dev.highwater.format.ChangeColumns;
import dev.highwater.format.CompiledChecks;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.store.diff.ChangeOrder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that belongs to a table, with what its path says about it. It travels to Spark's executors as JSON. */
public record LakeFile(
        Entry.File file, FileRole role, @Nullable Instant hour, List<PathValue> variables, FileAccess access)
        implements ChangeOrder.File {

    private static final FileAccess AS_LISTED = new FileAccess.AsListed();

    public LakeFile(Entry.File file, FileRole role, @Nullable Instant hour, List<PathValue> variables) {
        this(file, role, hour, variables, AS_LISTED);
    }

    /** Reads as far as the file's column names. The caller closes the file. */
    public OpenFile open(Storage storage, TableSpec table, Limits limits, HashingKey key, CompiledChecks checks) {
        return access.open(new ReadRequest(
                storage, file, ChangeColumns.addedTo(table, role), role, pathValues(), limits, key, checks));
    }

    /** The same for a trial, which tests no checks, and whose hashes only match each other. */
    public OpenFile open(Storage storage, TableSpec table, Limits limits) {
        return open(storage, table, limits, HashingKey.THROWAWAY, CompiledChecks.NONE);
    }

    /** Whether it holds nothing but upserts, and is among those that an empty table starts from. */
    public boolean isBase(TableSpec table) {
        return switch (role) {
            case FULL -> true;
            case UPSERTS -> hour == null && !table.isChangeLog();
            case DELETES -> false;
        };
    }

    /** The version that the ledger records. */
    public String version() {
        return access.version(file);
    }

    /** See {@link FileAccess#digest}. */
    public long digest(Storage storage, Limits limits) {
        return access.digest(storage, file, limits);
    }

    /** The version of its bytes, which an admin skips. */
    public String storedVersion(Storage storage) {
        return stored(storage).map(Entry.File::version).orElse("absent");
    }

    /** The file as the storage has it, if it does. */
    public Optional<Entry.File> stored(Storage storage) {
        return access.stored(storage, file);
    }

    /** Fails if what was read may not be the version that was listed. */
    public void requireSameVersion(Storage storage) {
        if (access.hasChanged(storage, file)) {
            throw ErrorCode.FILE_CHANGED.inFile(
                    path(),
                    "it keeps changing while it is read. Write files under a name that starts with _ or ., and rename them when they are whole");
        }
    }

    @Override
    public String path() {
        return file.path();
    }

    public List<PathValue> pathValues() {
        return Stream.concat(variables.stream(), Stream.of(PathValue.relativePath(path())))
                .toList();
    }
}
