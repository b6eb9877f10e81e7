package dev.highwater.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL type of a column that does not have the usual one.
 *
 * @param length of a {@code varchar}, in characters
 * @param array whether it is an array of such values, which a json column's lists fill
 */
public record StoreAs(Scalar scalar, @Nullable Integer length, boolean array) {

    /** The most that PostgreSQL lets a varchar declare. */
    public static final int MAX_LENGTH = 10_485_760;

    private static final Pattern SPELLING = Pattern.compile("([a-z ]+?)(?:\\(([1-9][0-9]{0,7})\\))?(\\[])?");

    public enum Scalar {
        TEXT(ColumnType.STRING, true),
        VARCHAR(ColumnType.STRING, false),
        TIME(ColumnType.STRING, false),
        SMALLINT(ColumnType.INTEGER, false),
        INTEGER(ColumnType.INTEGER, false),
        BIGINT(ColumnType.INTEGER, true),
        NUMERIC(ColumnType.DECIMAL, true),
        REAL(ColumnType.DOUBLE, false),
        DOUBLE_PRECISION(ColumnType.DOUBLE, true),
        BOOLEAN(ColumnType.BOOLEAN, true),
        DATE(ColumnType.DATE, true),
        TIMESTAMP(ColumnType.DATETIME, false),
        TIMESTAMPTZ(ColumnType.DATETIME, true),
        UUID(ColumnType.GUID, true),
        BYTEA(ColumnType.BINARY, true);

        private final ColumnType type;
        private final boolean usual;

        Scalar(ColumnType type, boolean usual) {
            this.type = type;
            this.usual = usual;
        }

        /** The type that its values are read as. */
        public ColumnType type() {
            return type;
        }

        /** The one that a column of this type has without {@code storeAs}. A json has none of these. */
        public static Optional<Scalar> usualFor(ColumnType type) {
            return Stream.of(values())
                    .filter(each -> each.usual && each.type == type)
                    .findFirst();
        }

        private String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public static StoreAs of(Scalar scalar) {
        return new StoreAs(scalar, null, false);
    }

    public static StoreAs arrayOf(Scalar scalar) {
        return new StoreAs(scalar, null, true);
    }

    public static Optional<StoreAs> named(String name) {
        Matcher parts = SPELLING.matcher(name.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        Integer length = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
        return Stream.of(Scalar.values())
                .filter(scalar -> scalar.word().equals(parts.group(1)))
                .filter(scalar -> scalar == Scalar.VARCHAR ? length != null && length <= MAX_LENGTH : length == null)
                .findFirst()
                .map(scalar -> new StoreAs(scalar, length, parts.group(3) != null));
    }

    /** As definitions spell them, with {@code n} for a length. */
    public static List<String> choices(ColumnType type) {
        boolean array = type == ColumnType.JSON;
        return Stream.of(Scalar.values())
                .filter(scalar -> new StoreAs(scalar, null, array).holds(type))
                .map(scalar -> scalar.word() + (scalar == Scalar.VARCHAR ? "(n)" : "") + (array ? "[]" : ""))
                .toList();
    }

    /** As a definition spells it. */
    public String spelling() {
        return scalar.word() + (length == null ? "" : "(" + length + ")") + (array ? "[]" : "");
    }

    public boolean holds(ColumnType type) {
        return array ? type == ColumnType.JSON : scalar.type == type && !scalar.usual;
    }
}
