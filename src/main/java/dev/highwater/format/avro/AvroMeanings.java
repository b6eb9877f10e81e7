package dev.highwater.format.avro;

import static dev.highwater.format.avro.AvroType.Scalar.COUNTED;
import static dev.highwater.format.avro.AvroType.Scalar.NUMBER;
import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.DurationUnit;
import dev.highwater.format.connect.ConnectType;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.StoredValues;
import dev.highwater.format.typed.WriterCalendar;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.Moment;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the types of a schema mean, by the logical types of Avro, of Kafka Connect and of Google Datastream. As Avro
 * asks, one that is unknown is read as it is stored.
 */
record AvroMeanings(WriterCalendar calendar) {

    private static final long MILLIS = 1_000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;
    private static final int GUID_BYTES = 16;
    private static final int DURATION_BYTES = 12;

    AvroType scalar(Schema schema) {
        int size = switch (schema.getType()) {
            case BOOLEAN -> 1;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            case FIXED -> schema.getFixedSize();
            case STRING, BYTES -> COUNTED;
            default -> NUMBER;
        };
        AvroMeaning plain = plain(schema, size);
        String name = requireNonNullElse(schema.getProp("logicalType"), "");
        AvroMeaning logical = switch (schema.getType()) {
            case INT, LONG -> ofNumber(name, schema, plain);
            case BYTES, FIXED -> ofBytes(name, schema, size, plain);
            case STRING -> ofText(name, plain);
            default -> plain;
        };
        ConnectType connect = connect(schema);
        StoredType named = connect == null ? plain.type() : plain.type().meaning(connect);
        return new AvroType.Scalar(size, logical, named.connect() == null ? logical : plain.as(named), connect);
    }

    /** Without its fields. Some records stand for one value, and are known by their name and their fields. */
    AvroType.Struct struct(Schema schema) {
        String fields = schema.getFields().stream()
                .map(field -> field.name() + ":" + field.schema().getType().getName())
                .collect(joining(",", "(", ")"));
        AvroMeaning meaning = switch (schema.getName() + fields) {
            case "VariableScaleDecimal(scale:int,value:bytes)" ->
                new AvroMeaning(
                        StoredKind.DECIMAL, (input, value) -> setDecimal(input, value, COUNTED, input.readInt()));
            case "datetime(date:int,time:long)" ->
                new AvroMeaning(
                        StoredType.of(StoredKind.TIMESTAMP),
                        zone -> (input, value) -> setDateAndTime(input, value, zone));
            case "timestampTz(timestamp:long,offset:int)" ->
                new AvroMeaning(StoredKind.TIMESTAMP, (input, value) -> {
                    calendar.setTimestamp(value, input.readLong(), MICROS, null);
                    input.readInt();
                });
            case "interval(months:int,hours:int,micros:long)" ->
                new AvroMeaning(StoredKind.INTERVAL, AvroMeanings::setInterval);
            default -> null;
        };
        return new AvroType.Struct(meaning, connect(schema));
    }

    private static AvroMeaning plain(Schema schema, int size) {
        AvroMeaning.Decoder bytes = (input, value) -> {
            int length = lengthOf(input, size);
            value.setBytes(0, input.bytes(), input.take(length), length);
        };
        return switch (schema.getType()) {
            case BOOLEAN -> new AvroMeaning(StoredKind.BOOLEAN, (input, value) -> value.setLong(0, input.readBit()));
            case INT -> new AvroMeaning(StoredKind.INT32, (input, value) -> value.setLong(0, input.readInt()));
            case LONG -> new AvroMeaning(StoredKind.INT64, (input, value) -> value.setLong(0, input.readLong()));
            case FLOAT -> new AvroMeaning(StoredKind.FLOAT, (input, value) -> value.setDouble(0, input.readFloat()));
            case DOUBLE -> new AvroMeaning(StoredKind.DOUBLE, (input, value) -> value.setDouble(0, input.readDouble()));
            case STRING -> new AvroMeaning(StoredKind.STRING, bytes);
            case ENUM -> symbols(schema);
            default -> new AvroMeaning(StoredType.fixedBytes(size), bytes);
        };
    }

    private static AvroMeaning symbols(Schema schema) {
        byte[][] symbols = schema.getEnumSymbols().stream()
                .map(symbol -> symbol.getBytes(UTF_8))
                .toArray(byte[][]::new);
        return new AvroMeaning(StoredKind.STRING, (input, value) -> {
            byte[] symbol = symbols[input.readChoice(symbols.length)];
            value.setBytes(0, symbol, 0, symbol.length);
        });
    }

    private AvroMeaning ofNumber(String name, Schema schema, AvroMeaning plain) {
        // Iceberg and DuckDB mark a local timestamp so.
        boolean local = Boolean.FALSE.equals(schema.getObjectProp("adjust-to-utc"));
        return switch (name) {
            case "date" -> new AvroMeaning(StoredKind.DATE, (input, value) -> calendar.setDate(value, input.readInt()));
            case "time-millis" -> time(MILLIS);
            case "time-micros" -> time(MICROS);
            case "timestamp-millis" -> timestamp(MILLIS, local);
            case "timestamp-micros" -> timestamp(MICROS, local);
            case "timestamp-nanos" -> timestamp(NANOS, local);
            case "local-timestamp-millis" -> timestamp(MILLIS, true);
            case "local-timestamp-micros" -> timestamp(MICROS, true);
            case "local-timestamp-nanos" -> timestamp(NANOS, true);
            case "time-interval-micros" ->
                new AvroMeaning(
                        StoredKind.INTERVAL,
                        (input, value) ->
                                StoredValues.setText(value, DurationUnit.MICROSECONDS.spell(input.readLong())));
            default -> plain;
        };
    }

    private static AvroMeaning ofBytes(String name, Schema schema, int size, AvroMeaning plain) {
        if (name.equals("decimal")) {
            int scale = scaleOf(schema);
            return new AvroMeaning(StoredKind.DECIMAL, (input, value) -> setDecimal(input, value, size, scale));
        }
        if (name.equals("big-decimal") && size == COUNTED) {
            return new AvroMeaning(StoredKind.DECIMAL, AvroMeanings::setBigDecimal);
        }
        if (name.equals("uuid") && size == GUID_BYTES) {
            return new AvroMeaning(
                    StoredKind.UUID, (input, value) -> StoredValues.setGuid(value, 0, input.bytes(), input.take(size)));
        }
        if (name.equals("duration") && size == DURATION_BYTES) {
            return new AvroMeaning(
                    StoredKind.INTERVAL,
                    (input, value) -> StoredValues.setInterval(value, input.bytes(), input.take(size), size));
        }
        return plain;
    }

    private static AvroMeaning ofText(String name, AvroMeaning plain) {
        return switch (name) {
            case "uuid" -> plain.as(StoredType.text(ColumnType.GUID));
            case "number" -> plain.as(StoredType.text(ColumnType.DECIMAL));
            case "json" -> plain.as(StoredType.of(StoredKind.JSON));
            default -> plain;
        };
    }

    private static @Nullable ConnectType connect(Schema schema) {
        Map<?, ?> parameters = schema.getObjectProp("connect.parameters") instanceof Map<?, ?> given ? given : Map.of();
        return ConnectType.of(schema.getProp("connect.name"), name -> Objects.toString(parameters.get(name), null))
                .orElse(null);
    }

    private static AvroMeaning time(long perSecond) {
        return new AvroMeaning(StoredKind.TIME, (input, value) -> {
            long count = input.readLong();
            if (!StoredValues.setTime(value, count, perSecond)) {
                throw new BadValue("'%d' is not a time of day".formatted(count));
            }
        });
    }

    private AvroMeaning timestamp(long perSecond, boolean local) {
        return new AvroMeaning(
                StoredType.of(StoredKind.TIMESTAMP),
                zone -> (input, value) ->
                        calendar.setTimestamp(value, input.readLong(), perSecond, local ? zone : null));
    }

    private static void setDateAndTime(AvroBytes input, Row value, ZoneId zone) {
        long day = input.readInt();
        long micros = input.readLong();
        long second = day * SECONDS_PER_DAY + Math.floorDiv(micros, MICROS);
        value.setInstant(
                0, Moment.toEpochSecond(second, zone), (int) (Math.floorMod(micros, MICROS) * (NANOS / MICROS)));
    }

    private static void setInterval(AvroBytes input, Row value) {
        String monthsAndHours = "P" + input.readInt() + "MT" + input.readInt() + "H";
        BigDecimal seconds = BigDecimal.valueOf(input.readLong(), 6).stripTrailingZeros();
        StoredValues.setText(value, monthsAndHours + seconds.toPlainString() + "S");
    }

    /** The precision is not looked at: without its scale, a decimal's bytes would be taken for text. */
    private static int scaleOf(Schema schema) {
        String scale = Objects.toString(schema.getObjectProp("scale"), "0");
        try {
            return Integer.parseInt(scale);
        } catch (NumberFormatException e) {
            throw AvroBytes.damage("its schema gives a decimal the scale " + Excerpt.quoted(scale));
        }
    }

    private static void setDecimal(AvroBytes input, Row value, int size, int scale) {
        int length = lengthOf(input, size);
        StoredValues.requireDecimal(value, input.bytes(), input.take(length), length, scale);
    }

    /** Its bytes hold the unscaled value's, and then the scale. */
    private static void setBigDecimal(AvroBytes input, Row value) {
        int end = input.readLength() + input.position();
        int length = input.readLength();
        int start = input.take(length);
        int scale = input.readInt();
        if (input.position() != end) {
            throw AvroBytes.damage("a big-decimal does not fill its bytes");
        }
        StoredValues.requireDecimal(value, input.bytes(), start, length, scale);
    }

    private static int lengthOf(AvroBytes input, int size) {
        return size == COUNTED ? input.readLength() : size;
    }
}
