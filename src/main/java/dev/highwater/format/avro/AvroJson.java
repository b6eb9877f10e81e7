package dev.highwater.format.avro;

import dev.highwater.format.typed.JsonBuffer;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.Row;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;

/** Spells records, arrays and maps as JSON. A union is the value of its branch. For one thread. */
final class AvroJson {

    private final JsonBuffer json;
    private final ZoneId zone;
    private final Map<StoredKind, Row> leaves = new EnumMap<>(StoredKind.class);

    AvroJson(JsonBuffer json, ZoneId zone) {
        this.zone = zone;
        this.json = json;
    }

    /** Each value lasts until the next. */
    AvroMeaning meaningOf(AvroType type) {
        return new AvroMeaning(StoredType.NESTED, (input, value) -> {
            json.truncate(0);
            write(type, input);
            value.setBytes(0, json.bytes(), 0, json.length());
        });
    }

    private void write(AvroType type, AvroBytes input) {
        AvroMeaning meaning = type.meaning();
        if (meaning != null) {
            writeLeaf(meaning, input);
        } else if (type instanceof AvroType.Union union) {
            write(union.readBranch(input), input);
        } else if (type instanceof AvroType.Struct struct) {
            writeFields(struct, input);
        } else if (type instanceof AvroType.Sequence array) {
            json.put('[');
            writeEntries(input, () -> write(array.item(), input));
            json.put(']');
        } else if (type instanceof AvroType.Mapping map) {
            json.put('{');
            writeEntries(input, () -> writeEntry(map, input));
            json.put('}');
        } else {
            json.ascii("null");
        }
    }

    private void writeLeaf(AvroMeaning meaning, AvroBytes input) {
        StoredKind kind = meaning.type().kind();
        Row leaf = leaves.computeIfAbsent(kind, first -> StoredType.of(first).newValue());
        meaning.decoder(zone).decode(input, leaf);
        BadValue fault = json.member(kind, leaf);
        if (fault != null) {
            throw fault;
        }
    }

    private void writeFields(AvroType.Struct struct, AvroBytes input) {
        input.enter();
        json.put('{');
        String separator = "";
        for (Map.Entry<String, AvroType> field : struct.fields().entrySet()) {
            if (field.getValue() instanceof AvroType.Unused unused) {
                unused.skip(input);
                continue;
            }
            json.ascii(separator);
            json.string(field.getKey());
            json.put(':');
            write(field.getValue(), input);
            separator = ",";
        }
        json.put('}');
        input.leave();
    }

    private void writeEntry(AvroType.Mapping map, AvroBytes input) {
        int start = json.length();
        if (map.key() == null) {
            int length = input.readLength();
            json.string(input.bytes(), input.take(length), length);
        } else {
            write(map.key(), input);
        }
        json.endKey(start);
        write(map.value(), input);
    }

    /** However many are announced, each adds to the JSON, whose limit ends the writing. */
    private void writeEntries(AvroBytes input, Runnable writeOne) {
        input.enter();
        String separator = "";
        for (long count = input.readCount(); count > 0; count = input.readCount()) {
            for (long left = count; left > 0; left--) {
                json.ascii(separator);
                writeOne.run();
                separator = ",";
            }
        }
        input.leave();
    }
}
