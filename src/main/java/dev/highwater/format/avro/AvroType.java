package dev.highwater.format.avro;

import dev.highwater.format.connect.ConnectType;
import dev.highwater.model.Pointers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type of a file's schema, as far as reading needs it. Records may contain themselves, and are equal only to themselves. */
sealed interface AvroType {

    /** Moves past one value. */
    void skip(AvroBytes input);

    /** Whether its values take no bytes. A few bytes can announce any number of those, so nothing may step through them. */
    default boolean isEmpty() {
        return false;
    }

    /** Of a value within JSON; null where it has parts. */
    default @Nullable AvroMeaning meaning() {
        return null;
    }

    /** Of a value that is a column's own. */
    default @Nullable AvroMeaning meaningAsColumn() {
        return meaning();
    }

    /** What Kafka Connect or Debezium calls it. */
    default @Nullable ConnectType connect() {
        return null;
    }

    /** The types that a value of it can have, null apart. */
    default List<AvroType> alternatives() {
        return List.of(this);
    }

    /** What lies at a step of a JSON Pointer. */
    default @Nullable AvroType at(String step) {
        return null;
    }

    record Null() implements AvroType {

        @Override
        public void skip(AvroBytes input) {}

        @Override
        public boolean isEmpty() {
            return true;
        }

        @Override
        public List<AvroType> alternatives() {
            return List.of();
        }
    }

    /** A value without parts. Its size is in bytes, or {@link #NUMBER} or {@link #COUNTED}. */
    record Scalar(
            int size,
            AvroMeaning meaning,
            AvroMeaning meaningAsColumn,
            @Nullable ConnectType connect) implements AvroType {

        static final int NUMBER = -1;
        static final int COUNTED = -2;

        @Override
        public void skip(AvroBytes input) {
            if (size == NUMBER) {
                input.readLong();
            } else {
                input.take(size == COUNTED ? input.readLength() : size);
            }
        }

        @Override
        public boolean isEmpty() {
            return size == 0;
        }
    }

    record Union(List<AvroType> branches) implements AvroType {

        AvroType readBranch(AvroBytes input) {
            return branches.get(input.readChoice(branches.size()));
        }

        @Override
        public void skip(AvroBytes input) {
            readBranch(input).skip(input);
        }

        @Override
        public List<AvroType> alternatives() {
            return branches.stream().filter(branch -> !(branch instanceof Null)).toList();
        }
    }

    record Sequence(AvroType item) implements AvroType {

        @Override
        public void skip(AvroBytes input) {
            input.enter();
            for (long count = input.readCount(); count > 0; count = input.readCount()) {
                skipItems(input, count);
            }
            input.leave();
        }

        void skipItems(AvroBytes input, long count) {
            for (long left = item.isEmpty() ? 0 : count; left > 0; left--) {
                item.skip(input);
            }
        }

        @Override
        public @Nullable AvroType at(String step) {
            return Pointers.index(step) < 0 ? null : item;
        }
    }

    /** Its key is null for Avro's own maps, whose keys are strings. */
    record Mapping(@Nullable AvroType key, AvroType value) implements AvroType {

        @Override
        public void skip(AvroBytes input) {
            input.enter();
            for (long count = input.readCount(); count > 0; count = input.readCount()) {
                for (long left = count; left > 0; left--) {
                    if (key == null) {
                        input.take(input.readLength());
                    } else {
                        key.skip(input);
                    }
                    value.skip(input);
                }
            }
            input.leave();
        }

        @Override
        public AvroType at(String step) {
            return value;
        }
    }

    /** A field that is stored, but that its table's schema does not show. */
    record Unused(AvroType stored) implements AvroType {

        @Override
        public void skip(AvroBytes input) {
            stored.skip(input);
        }

        @Override
        public boolean isEmpty() {
            return stored.isEmpty();
        }
    }

    /** Made before its fields, which may refer to it, and not changed once they are set. */
    final class Struct implements AvroType {

        private final @Nullable AvroMeaning meaning;
        private final @Nullable ConnectType connect;
        private Map<String, AvroType> fields = Map.of();
        private AvroType[] stored = {};
        private boolean isEmpty;

        Struct(@Nullable AvroMeaning meaning, @Nullable ConnectType connect) {
            this.meaning = meaning;
            this.connect = connect;
        }

        /** In the order in which they are stored. */
        void setFields(Map<String, AvroType> inOrder) {
            fields = inOrder;
            stored = inOrder.values().stream().filter(type -> !type.isEmpty()).toArray(AvroType[]::new);
            isEmpty = stored.length == 0;
        }

        /** Of the fields that are shown. */
        Stream<String> names() {
            return fields.keySet().stream().filter(name -> !(fields.get(name) instanceof Unused));
        }

        Map<String, AvroType> fields() {
            return fields;
        }

        @Override
        public void skip(AvroBytes input) {
            input.enter();
            for (AvroType field : stored) {
                field.skip(input);
            }
            input.leave();
        }

        @Override
        public boolean isEmpty() {
            return isEmpty;
        }

        @Override
        public @Nullable AvroMeaning meaning() {
            return meaning;
        }

        @Override
        public @Nullable ConnectType connect() {
            return connect;
        }

        @Override
        public @Nullable AvroType at(String step) {
            return fields.get(step);
        }
    }
}
