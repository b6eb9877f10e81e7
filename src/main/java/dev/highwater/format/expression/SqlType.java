package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type of an expression's values, which Java holds as {@code T}. There is one instance of each. */
final class SqlType<T> {

    /** Of {@code null} and of a text in quotes, until their place gives them a type. */
    static final SqlType<String> UNKNOWN = new SqlType<>("text", null, null);

    static final SqlType<String> TEXT = ordered("text", SqlType::compareCodePoints);
    static final SqlType<Boolean> BOOLEAN = ordered("boolean", Boolean::compare);
    static final SqlType<Long> INTEGER = ordered("bigint", Long::compare);
    static final SqlType<BigDecimal> DECIMAL = ordered("numeric", BigDecimal::compareTo);

    /** Adding 0 makes -0 and 0 one. */
    static final SqlType<Double> DOUBLE =
            ordered("double precision", (one, other) -> Double.compare(one + 0.0, other + 0.0));

    static final SqlType<LocalDate> DATE = ordered("date", LocalDate::compareTo);
    static final SqlType<LocalDateTime> TIMESTAMP = ordered("timestamp", LocalDateTime::compareTo);
    static final SqlType<Instant> TIMESTAMPTZ = ordered("timestamptz", Instant::compareTo);
    static final SqlType<Interval> INTERVAL = ordered("interval", Comparator.comparing(Interval::roughLength));
    static final SqlType<UUID> GUID = ordered("uuid", Comparator.comparing(UUID::toString));
    static final SqlType<byte[]> BINARY = ordered("bytea", Arrays::compareUnsigned);
    static final SqlType<Json> JSON = new SqlType<>("jsonb", null, null);

    /** In each list, a type is taken for any later one without a cast. */
    private static final List<List<SqlType<?>>> WIDENINGS =
            List.of(List.of(INTEGER, DECIMAL, DOUBLE), List.of(DATE, TIMESTAMP, TIMESTAMPTZ));

    private final String name;
    private final @Nullable Comparator<T> order;
    private final @Nullable Function<String, T> reader;

    private SqlType(String name, @Nullable Comparator<T> order, @Nullable Function<String, T> reader) {
        this.name = name;
        this.order = order;
        this.reader = reader;
    }

    /** For an argument that must be a text in quotes, such as a pattern, and is read once. */
    static <T> SqlType<T> setting(String name, Function<String, T> reader) {
        return new SqlType<>("'" + name + "'", null, reader);
    }

    private static <T> SqlType<T> ordered(String name, Comparator<T> order) {
        return new SqlType<>(name, order, null);
    }

    Optional<Function<String, T>> settingReader() {
        return Optional.ofNullable(reader);
    }

    Comparator<T> order() {
        if (order == null) {
            throw new BadValue("compares %s values, which it cannot; take their text with ->>".formatted(name));
        }
        return order;
    }

    boolean widensTo(SqlType<?> other) {
        return WIDENINGS.stream().anyMatch(types -> types.contains(this) && types.indexOf(this) < types.indexOf(other));
    }

    @Override
    public String toString() {
        return name;
    }

    private static int compareCodePoints(String one, String other) {
        int shared = Math.min(one.length(), other.length());
        for (int at = 0; at < shared; at++) {
            if (one.charAt(at) != other.charAt(at)) {
                return Integer.compare(one.codePointAt(at), other.codePointAt(at));
            }
        }
        return one.length() - other.length();
    }
}
