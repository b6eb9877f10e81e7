package dev.highwater.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column's schema as JSON sees it, free of the helper groups that Parquet puts around lists and maps. A value is null
 * where its first leaf has a definition level below {@link Span#definedAt}.
 */
sealed interface ParquetShape {

    /** The leaves under a node, as a half-open range of the column's own. */
    record Span(int from, int to, int definedAt) {}

    /** The levels from which a repeated field has an entry at all, and at which a further entry follows. */
    record Entries(int definedAt, int repeatedAt) {}

    record Member(String name, @Nullable Integer id, ParquetShape shape) {}

    record Scalar(Span span) implements ParquetShape {}

    /** The unused members are stored, but not shown. */
    record Struct(Span span, List<Member> members, List<Member> unused) implements ParquetShape {}

    /** A member that is shown as null, and not stored. Its span is that of its struct. */
    record Absent(Span span) implements ParquetShape {}

    record Sequence(Span span, Entries entries, ParquetShape element) implements ParquetShape {}

    record Mapping(Span span, Entries entries, ParquetShape key, ParquetShape value) implements ParquetShape {}

    Span span();
}
