package dev.highwater.format.parquet;

import dev.highwater.format.LogicalField;
import dev.highwater.format.parquet.ParquetShape.Entries;
import dev.highwater.format.parquet.ParquetShape.Member;
import dev.highwater.format.parquet.ParquetShape.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.VariantLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * The shape and the leaves of one top-level column.
 *
 * @param unreadable describes a type within it that cannot be read
 */
record ParquetLayout(
        ParquetShape shape,
        List<ParquetLeaf> leaves,
        @Nullable String unreadable) {

    /** It has no leaf, so nothing tells where it is null. */
    static final String EMPTY_STRUCT = "a struct without fields";

    static ParquetLayout of(ParquetColumn column) {
        Walk walk = new Walk(column.firstLeaf(), new ArrayList<>(), new ArrayDeque<>());
        ParquetShape shape = walk.field(column.type(), new Place(List.of(), 0, 0));
        return new ParquetLayout(
                shape, List.copyOf(walk.leaves()), walk.unreadable().peekFirst());
    }

    ParquetLayout shownAs(LogicalField field) {
        List<ParquetLeaf> shown = new ArrayList<>(leaves);
        return new ParquetLayout(shape.shownAs(field, shown), shown, unreadable);
    }

    private record Place(List<String> path, int definition, int repetition) {

        Place enter(Type type) {
            return new Place(
                    Stream.concat(path.stream(), Stream.of(type.getName())).toList(),
                    definition + (type.isRepetition(Repetition.REQUIRED) ? 0 : 1),
                    repetition + (type.isRepetition(Repetition.REPEATED) ? 1 : 0));
        }

        Entries entries() {
            return new Entries(definition, repetition);
        }
    }

    private record Walk(int firstChunk, List<ParquetLeaf> leaves, Deque<String> unreadable) {

        /** A repeated field outside a list or a map is a list of its own, which is never null. */
        ParquetShape field(Type type, Place parent) {
            Place place = parent.enter(type);
            int from = leaves.size();
            ParquetShape value = value(type, place);
            return type.isRepetition(Repetition.REPEATED)
                    ? new ParquetShape.Sequence(span(from, parent), place.entries(), value)
                    : value;
        }

        private ParquetShape value(Type type, Place place) {
            if (type.isPrimitive()) {
                return scalar(type.asPrimitiveType(), place);
            }
            GroupType group = type.asGroupType();
            LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
            if (group.getFieldCount() == 0) {
                unreadable.addFirst(EMPTY_STRUCT);
                return new ParquetShape.Unreadable(span(leaves.size(), place), EMPTY_STRUCT);
            }
            if (logical instanceof VariantLogicalTypeAnnotation) {
                return refuse(struct(group, place).span(), "a VARIANT");
            }
            if (wrapsRepeated(group)) {
                if (logical instanceof ListLogicalTypeAnnotation) {
                    return list(group, place);
                }
                if (logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation) {
                    return fieldCount(group.getType(0)) == 2 ? map(group, place) : list(group, place);
                }
            }
            return struct(group, place);
        }

        private ParquetShape scalar(PrimitiveType type, Place place) {
            int from = leaves.size();
            String[] path = place.path().toArray(String[]::new);
            ColumnDescriptor descriptor = new ColumnDescriptor(path, type, place.repetition(), place.definition());
            if (type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
                    && decimal.getPrecision() > ParquetDecoder.MAX_DECIMAL_DIGITS) {
                leaves.add(new ParquetLeaf(firstChunk + from, descriptor, ParquetKind.BINARY));
                return refuse(
                        span(from, place), "a decimal of over %d digits".formatted(ParquetDecoder.MAX_DECIMAL_DIGITS));
            }
            leaves.add(new ParquetLeaf(firstChunk + from, descriptor));
            return new ParquetShape.Scalar(span(from, place));
        }

        private ParquetShape struct(GroupType group, Place place) {
            int from = leaves.size();
            List<Member> members = new ArrayList<>();
            for (Type member : group.getFields()) {
                members.add(new Member(member.getName(), ParquetColumn.idOf(member), field(member, place)));
            }
            return members.stream().map(Member::name).distinct().count() < members.size()
                    ? refuse(span(from, place), "a struct with two fields of one name")
                    : new ParquetShape.Struct(span(from, place), members, List.of());
        }

        private ParquetShape refuse(Span span, String description) {
            unreadable.addLast(description);
            return new ParquetShape.Unreadable(span, description);
        }

        private ParquetShape list(GroupType list, Place place) {
            int from = leaves.size();
            Type repeated = list.getType(0);
            Place entry = place.enter(repeated);
            ParquetShape element = isElementItself(repeated, list)
                    ? value(repeated, entry)
                    : field(repeated.asGroupType().getType(0), entry);
            return new ParquetShape.Sequence(span(from, place), entry.entries(), element);
        }

        private ParquetShape map(GroupType map, Place place) {
            int from = leaves.size();
            GroupType pair = map.getType(0).asGroupType();
            Place entry = place.enter(pair);
            ParquetShape key = field(pair.getType(0), entry);
            ParquetShape value = field(pair.getType(1), entry);
            return new ParquetShape.Mapping(span(from, place), entry.entries(), key, value);
        }

        private Span span(int from, Place place) {
            return new Span(from, leaves.size(), place.definition());
        }

        /** The format's rules for telling the two-level lists of old writers from the standard three levels. */
        private static boolean isElementItself(Type repeated, GroupType list) {
            return fieldCount(repeated) != 1
                    || wrapsRepeated(repeated.asGroupType())
                    || repeated.getName().equals("array")
                    || repeated.getName().equals(list.getName() + "_tuple");
        }

        private static boolean wrapsRepeated(GroupType group) {
            return group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
        }

        private static int fieldCount(Type type) {
            return type.isPrimitive() ? 0 : type.asGroupType().getFieldCount();
        }
    }
}
