package dev.highwater.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.storage.Entry;
import dev.highwater.table.FileRole;
import dev.highwater.table.PathValue;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that belongs to a table, with what its path says about it. */
public record LakeFile(
        Entry.File file, FileRole role, @Nullable Instant hour, List<PathValue> variables) {

    /** The order that settles ties between changes with the same timestamp: the greater file wins. */
    public static final Comparator<LakeFile> RANK = Comparator.comparing(
                    (LakeFile each) -> requireNonNullElse(each.hour, Instant.MIN))
            .thenComparing(LakeFile::role)
            .thenComparing(each -> each.path().getBytes(UTF_8), Arrays::compareUnsigned);

    public String path() {
        return file.path();
    }

    public List<PathValue> pathValues() {
        return Stream.concat(variables.stream(), Stream.of(PathValue.relativePath(path())))
                .toList();
    }
}
