package dev.highwater.format.avro;

import dev.highwater.format.connect.ConnectType;
import dev.highwater.format.typed.WriterCalendar;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A place in an Avro schema that another format has kept, for the logical types of Kafka Connect and Debezium in it. */
public final class AvroSourceSchema {

    public static final AvroSourceSchema NONE = new AvroSourceSchema(null);

    private final @Nullable AvroField field;

    private AvroSourceSchema(@Nullable AvroField field) {
        this.field = field;
    }

    /** The file can be read without it, so a text that is no schema, or is over a limit, names no type. */
    public static AvroSourceSchema parse(String text, Limits limits) {
        if (text.length() > AvroContainer.MAX_HEADER_BYTES || !text.contains("connect.name")) {
            return NONE;
        }
        try {
            AvroMeanings meanings = new AvroMeanings(WriterCalendar.STANDARD);
            return new AvroSourceSchema(AvroField.root(AvroSchema.parse(text, meanings, limits)));
        } catch (BadValue unusable) {
            return NONE;
        }
    }

    /** The place at a step of a JSON Pointer. */
    public AvroSourceSchema step(String step) {
        return field == null
                ? NONE
                : field.step(step).map(AvroSourceSchema::new).orElse(NONE);
    }

    public Optional<ConnectType> type() {
        return field == null || field.types().size() != 1
                ? Optional.empty()
                : Optional.ofNullable(field.types().get(0).connect());
    }
}
