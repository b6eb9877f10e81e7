package dev.highwater.format.avro;

import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.model.Row;
import java.time.ZoneId;
import java.util.function.Function;

/**
 * How the bytes of a type become one value.
 *
 * @param decoders for the zone in which a column reads local timestamps
 */
record AvroMeaning(StoredType type, Function<ZoneId, Decoder> decoders) {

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

    AvroMeaning(StoredType type, Decoder decoder) {
        this(type, zone -> decoder);
    }

    Decoder decoder(ZoneId zone) {
        return decoders.apply(zone);
    }

    AvroMeaning as(StoredType other) {
        return new AvroMeaning(other, decoders);
    }
}
