package dev.highwater.format.parquet;

import dev.highwater.format.LogicalField;
import dev.highwater.format.typed.FixedValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    record Scalar(Span span) implements ParquetShape {

        @Override
        public ParquetShape shownAs(LogicalField field, List<ParquetLeaf> leaves) {
            leaves.set(span.from(), leaves.get(span.from()).shownAs(field));
            return this;
        }
    }

    /** A type that is read only where it is null. */
    record Unreadable(Span span, String description) implements ParquetShape {

        @Override
        public void findUnreadable(List<String> found) {
            found.add(description);
        }
    }

    /** The unused members are stored, but not shown. */
    record Struct(Span span, List<Member> members, List<Member> unused) implements ParquetShape {

        @Override
        public void findUnreadable(List<String> found) {
            for (Member member : members) {
                member.shape.findUnreadable(found);
            }
            for (Member member : unused) {
                member.shape.findUnreadable(found);
            }
        }

        @Override
        public ParquetShape shownAs(LogicalField field, List<ParquetLeaf> leaves) {
            if (field.parts().isEmpty()) {
                return this;
            }
            List<Member> left = new ArrayList<>(members);
            List<Member> shown = new ArrayList<>();
            for (LogicalField part : field.parts()) {
                Optional<Member> found = part.findIn(left, Member::name, Member::id);
                found.ifPresent(left::remove);
                ParquetShape shape = found.map(member -> member.shape.shownAs(part, leaves))
                        .orElseGet(() -> absent(part.whenAbsent()));
                shown.add(new Member(part.name(), part.id(), shape));
            }
            return new Struct(span, shown, left);
        }

        private ParquetShape absent(@Nullable FixedValue value) {
            return value == null ? new Absent(span) : new Fixed(span, value);
        }
    }

    /** A member that is shown as null, and not stored. Its span is that of its struct. */
    record Absent(Span span) implements ParquetShape {}

    /** The same, with this value wherever its struct is not null. */
    record Fixed(Span span, FixedValue value) implements ParquetShape {}

    record Sequence(Span span, Entries entries, ParquetShape element) implements ParquetShape {

        @Override
        public void findUnreadable(List<String> found) {
            element.findUnreadable(found);
        }

        @Override
        public ParquetShape shownAs(LogicalField field, List<ParquetLeaf> leaves) {
            List<LogicalField> parts = field.parts();
            return parts.size() == 1 ? new Sequence(span, entries, element.shownAs(parts.get(0), leaves)) : this;
        }
    }

    record Mapping(Span span, Entries entries, ParquetShape key, ParquetShape value) implements ParquetShape {

        @Override
        public void findUnreadable(List<String> found) {
            key.findUnreadable(found);
            value.findUnreadable(found);
        }

        @Override
        public ParquetShape shownAs(LogicalField field, List<ParquetLeaf> leaves) {
            List<LogicalField> parts = field.parts();
            return parts.size() == 2
                    ? new Mapping(span, entries, key.shownAs(parts.get(0), leaves), value.shownAs(parts.get(1), leaves))
                    : this;
        }
    }

    Span span();

    /** Adds the description of each type within it that cannot be read. */
    default void findUnreadable(List<String> found) {}

    /**
     * This shape with the field's members, under their names and in their order, at every depth.
     *
     * @param leaves of the column; those to which the field gives another meaning are replaced
     */
    default ParquetShape shownAs(LogicalField field, List<ParquetLeaf> leaves) {
        return this;
    }
}
