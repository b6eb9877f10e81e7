package dev.highwater.format.parquet;

import dev.highwater.format.LogicalField;
import dev.highwater.format.parquet.ParquetShape.Entries;
import dev.highwater.format.parquet.ParquetShape.Member;
import dev.highwater.format.parquet.ParquetShape.Span;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.StoredValues;
import dev.highwater.model.Pointers;
import dev.highwater.model.StoreAs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
 * The shape of a top-level column, or of a field within it.
 *
 * @param leaves of the whole column
 * @param picks the entries of lists and maps that lead to the field
 */
record ParquetLayout(ParquetShape shape, List<ParquetLeaf> leaves, List<Pick> picks) {

    /** It has no leaf, so nothing tells where it is null. */
    static final String EMPTY_STRUCT = "a struct without fields";

    /**
     * @param step the index in a list, or the key in a map
     * @param keys the leaf that holds a map's keys
     */
    record Pick(Entries entries, String step, @Nullable ParquetLeaf keys) {}

    static ParquetLayout of(ParquetColumn column) {
        Walk walk = new Walk(column.firstLeaf(), new ArrayList<>());
        ParquetShape shape = walk.field(column.type(), new Place(List.of(), 0, 0));
        return new ParquetLayout(shape, List.copyOf(walk.leaves()), List.of());
    }

    ParquetLayout shownAs(LogicalField field) {
        List<ParquetLeaf> shown = new ArrayList<>(leaves);
        return new ParquetLayout(shape.shownAs(field, shown), shown, picks);
    }

    /** Of a struct's members; none for any other shape. */
    List<String> names() {
        return shape instanceof ParquetShape.Struct struct
                ? struct.members().stream().map(Member::name).toList()
                : List.of();
    }

    /** The field at a step of a JSON Pointer. One that can only be read as null stands for all within it. */
    Optional<ParquetLayout> step(String step) {
        if (shape instanceof ParquetShape.Struct struct) {
            return struct.members().stream()
                    .filter(member -> member.name().equals(step))
                    .findFirst()
                    .map(member -> new ParquetLayout(member.shape(), leaves, picks));
        }
        if (shape instanceof ParquetShape.Sequence list && Pointers.index(step) >= 0) {
            return Optional.of(picking(list.element(), new Pick(list.entries(), step, null)));
        }
        if (shape instanceof ParquetShape.Mapping map && map.key() instanceof ParquetShape.Scalar key) {
            return Optional.of(picking(
                    map.value(),
                    new Pick(map.entries(), step, leaves.get(key.span().from()))));
        }
        boolean onlyNull = shape instanceof ParquetShape.Absent
                || shape instanceof ParquetShape.Unreadable
                || kind() == StoredKind.UNKNOWN;
        return onlyNull ? Optional.of(this) : Optional.empty();
    }

    /** Those that hold its values. */
    List<ParquetLeaf> ownLeaves() {
        return leaves.subList(shape.span().from(), shape.span().to());
    }

    /** The keys of the maps that lead to it, and then its own. */
    List<ParquetLeaf> neededLeaves() {
        return Stream.concat(picks.stream().flatMap(pick -> Stream.ofNullable(pick.keys())), ownLeaves().stream())
                .toList();
    }

    StoredKind kind() {
        return type().kind();
    }

    StoredType type() {
        if (shape instanceof ParquetShape.Fixed fixed) {
            return StoredType.of(fixed.value().kind());
        }
        return shape instanceof ParquetShape.Scalar ? ownLeaves().get(0).type() : StoredType.NESTED;
    }

    /** What its schema suggests, if anything. */
    @Nullable
    StoreAs storeAs() {
        return shape instanceof ParquetShape.Sequence list && list.element() instanceof ParquetShape.Scalar
                ? ownLeaves().get(0).kind().storeListAs()
                : kind().storeAs();
    }

    /** Describes each type within it that cannot be read. */
    List<String> unreadable() {
        List<String> found = new ArrayList<>();
        shape.findUnreadable(found);
        return found;
    }

    private ParquetLayout picking(ParquetShape entry, Pick pick) {
        return new ParquetLayout(
                entry, leaves, Stream.concat(picks.stream(), Stream.of(pick)).toList());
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

    private record Walk(int firstChunk, List<ParquetLeaf> leaves) {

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
                    && decimal.getPrecision() > StoredValues.MAX_DECIMAL_DIGITS) {
                leaves.add(new ParquetLeaf(firstChunk + from, descriptor, StoredKind.BINARY));
                return refuse(
                        span(from, place), "a decimal of over %d digits".formatted(StoredValues.MAX_DECIMAL_DIGITS));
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

        private static ParquetShape refuse(Span span, String description) {
            return new ParquetShape.Unreadable(span, span.from() == span.to() ? EMPTY_STRUCT : description);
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
