package dev.highwater.format.connect;

import static dev.highwater.model.Column.Digits.MAX_PRECISION;
import static java.util.Map.entry;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a stored number, text or run of bytes means. {@link ConnectColumn} gives such values to a column.
 *
 * @param unit of a count of time, how many make a second; of a decimal, its scale; of bits, how many there are
 * @param digits of a decimal whose schema gives its precision
 */
public record ConnectType(Kind kind, int unit, Column.@Nullable Digits digits) {

    /** How a value is stored. */
    public enum Stored {
        NUMBER,
        BYTES,
        TEXT,
        /** An object of {@code scale} and the bytes {@code value}. */
        STRUCT
    }

    public enum Kind {
        DECIMAL(Stored.BYTES, ColumnType.DECIMAL),
        VARIABLE_DECIMAL(Stored.STRUCT, ColumnType.DECIMAL),
        DATE(Stored.NUMBER, ColumnType.DATE),
        TIME(Stored.NUMBER, ColumnType.STRING),
        INSTANT(Stored.NUMBER, ColumnType.DATETIME),
        /** A time on the wall clock of the table's time zone, counted as if that were UTC. */
        LOCAL_DATETIME(Stored.NUMBER, ColumnType.DATETIME),
        DURATION(Stored.NUMBER, ColumnType.STRING),
        BITS(Stored.BYTES, ColumnType.STRING),
        ZONED_TEXT(Stored.TEXT, ColumnType.DATETIME),
        /** This and the next end in a {@code Z}, though their source has no zone. */
        DATE_TEXT(Stored.TEXT, ColumnType.DATE),
        LOCAL_DATETIME_TEXT(Stored.TEXT, ColumnType.DATETIME),
        JSON(Stored.TEXT, ColumnType.JSON),
        UUID(Stored.TEXT, ColumnType.GUID);

        private final Stored stored;
        private final ColumnType naturalType;

        Kind(Stored stored, ColumnType naturalType) {
            this.stored = stored;
            this.naturalType = naturalType;
        }
    }

    private static final int MILLIS = 1_000;
    private static final int MICROS = 1_000_000;
    private static final int NANOS = 1_000_000_000;

    private static final String CONNECT = "org.apache.kafka.connect.data.";
    private static final String TIME = "io.debezium.time.";
    private static final String DATA = "io.debezium.data.";

    private static final Map<String, ConnectType> WITHOUT_PARAMETERS = Map.ofEntries(
            named(CONNECT + "Date", Kind.DATE, 0),
            named(CONNECT + "Time", Kind.TIME, MILLIS),
            named(CONNECT + "Timestamp", Kind.INSTANT, MILLIS),
            named(TIME + "Date", Kind.DATE, 0),
            named(TIME + "Time", Kind.TIME, MILLIS),
            named(TIME + "MicroTime", Kind.TIME, MICROS),
            named(TIME + "NanoTime", Kind.TIME, NANOS),
            named(TIME + "Timestamp", Kind.LOCAL_DATETIME, MILLIS),
            named(TIME + "MicroTimestamp", Kind.LOCAL_DATETIME, MICROS),
            named(TIME + "NanoTimestamp", Kind.LOCAL_DATETIME, NANOS),
            named(TIME + "MicroDuration", Kind.DURATION, MICROS),
            named(TIME + "NanoDuration", Kind.DURATION, NANOS),
            named(TIME + "ZonedTimestamp", Kind.ZONED_TEXT, 0),
            named(TIME + "IsoDate", Kind.DATE_TEXT, 0),
            named(TIME + "IsoTimestamp", Kind.LOCAL_DATETIME_TEXT, 0),
            named(DATA + "VariableScaleDecimal", Kind.VARIABLE_DECIMAL, 0),
            named(DATA + "Json", Kind.JSON, 0),
            named(DATA + "Uuid", Kind.UUID, 0));

    /**
     * Empty for a type whose values mean what they show, such as an enumeration or a year.
     *
     * @param parameters gives the schema's parameter of a name, or null
     */
    public static Optional<ConnectType> of(@Nullable String name, Function<String, @Nullable String> parameters) {
        if (name == null) {
            return Optional.empty();
        }
        return switch (name) {
            case CONNECT + "Decimal" ->
                number(parameters.apply("scale"))
                        .map(scale -> decimal(
                                scale,
                                number(parameters.apply("connect.decimal.precision"))
                                        .orElse(0)));
            case DATA + "Bits" ->
                Optional.of(new ConnectType(
                        Kind.BITS, number(parameters.apply("length")).orElse(0), null));
            default -> Optional.ofNullable(WITHOUT_PARAMETERS.get(name));
        };
    }

    public Stored stored() {
        return kind.stored;
    }

    /** The type that holds its values without loss. */
    public ColumnType naturalType() {
        return kind.naturalType;
    }

    private static ConnectType decimal(int scale, int precision) {
        boolean declarable = scale >= 0 && precision >= Math.max(1, scale) && precision <= MAX_PRECISION;
        return new ConnectType(Kind.DECIMAL, scale, declarable ? new Column.Digits(precision, scale) : null);
    }

    private static Optional<Integer> number(@Nullable String parameter) {
        try {
            return Optional.ofNullable(parameter).map(Integer::valueOf);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Map.Entry<String, ConnectType> named(String name, Kind kind, int unit) {
        return entry(name, new ConnectType(kind, unit, null));
    }
}
