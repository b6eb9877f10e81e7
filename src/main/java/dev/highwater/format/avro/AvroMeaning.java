package dev.highwater.format.avro;

import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.model.Row;

/** How the bytes of a type become one value. */
record AvroMeaning(StoredType type, Decoder decoder) {

    interface Decoder {

        /**
         * Moves past a value, and sets it in slot 0 of the row. Text is not checked yet.
         *
         * @throws BadValue if it is no value of its type
         */
        void decode(AvroBytes input, Row value);
    }

    AvroMeaning(StoredKind kind, Decoder decoder) {
        this(StoredType.of(kind), decoder);
    }

    AvroMeaning as(StoredType other) {
        return new AvroMeaning(other, decoder);
    }
}
