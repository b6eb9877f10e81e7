package dev.highwater.format.avro;

import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import org.jspecify.annotations.Nullable;

/** The values of one declared column. Each is decoded where the pass through its record has found it. For one thread. */
final class AvroColumn implements TypedValues {

    /** A declared column, and the place in the records that fills it. */
    record Binding(TypedField bound, AvroField field) {}

    /** How the column reads one of the types that its field can have. */
    final class Reading {

        private final StoredType type;
        private final AvroMeaning.Decoder decoder;
        private final Row value;

        private Reading(AvroMeaning meaning) {
            type = meaning.type();
            decoder = meaning.decoder(bound.zone());
            value = type.newValue();
        }

        void startsAt(int position) {
            found = this;
            start = position;
        }
    }

    private final TypedField bound;
    private final AvroBytes input;
    private final AvroMemory memory;
    /** Of a union's several types, a string is a JSON string, and not the text of some JSON. */
    private final boolean spellsAllAsJson;

    private final Reading none;
    private @Nullable AvroJson json;
    private Reading found;
    private int start;

    AvroColumn(Binding binding, AvroBytes input, AvroMemory memory) {
        this.bound = binding.bound();
        this.input = input;
        this.memory = memory;
        none = new Reading(new AvroMeaning(StoredKind.UNKNOWN, (unused, value) -> {}));
        found = none;
        spellsAllAsJson =
                bound.declared().type() == ColumnType.JSON && binding.field().isMixed();
    }

    Reading reading(AvroType type) {
        AvroMeaning meaning = type.meaningAsColumn();
        if (meaning != null && !spellsAllAsJson) {
            return new Reading(meaning);
        }
        if (json == null) {
            json = new AvroJson(bound.newJson(memory::take), bound.zone());
        }
        return new Reading(json.meaningOf(type));
    }

    void forget() {
        found = none;
    }

    @Override
    public void next() {
        input.moveTo(start);
        try {
            found.decoder.decode(input, found.value);
        } catch (BadValue bad) {
            found = none;
            throw bad;
        }
    }

    @Override
    public Row value() {
        return found.value;
    }

    @Override
    public StoredType type() {
        return found.type;
    }
}
