package dev.highwater.format.expression;

import static dev.highwater.model.Column.Digits.MAX_PRECISION;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Column;
import dev.highwater.model.StoreAs;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The type that a cast names.
 *
 * @param fit what its size does to a value, as in {@code numeric(10, 2)}
 */
record CastTarget<T>(SqlType<T> type, UnaryOperator<T> fit) {

    private static final String CHOICES =
            "text, varchar(n), smallint, integer, bigint, numeric, numeric(p, s), double precision, boolean, date, timestamp, timestamptz, interval, uuid or jsonb";

    static CastTarget<?> read(Tokens tokens) {
        if (tokens.take(List.of("double", "precision"))) {
            return whole(SqlType.DOUBLE);
        }
        if (tokens.take(List.of("timestamp", "with", "time", "zone"))) {
            return whole(SqlType.TIMESTAMPTZ);
        }
        if (tokens.take(List.of("timestamp", "without", "time", "zone"))) {
            return whole(SqlType.TIMESTAMP);
        }
        String name = tokens.take(Tokens.Kind.WORD, "a type").value();
        return switch (name) {
            case "text" -> whole(SqlType.TEXT);
            case "varchar" -> tokens.take("(") ? varchar(tokens) : whole(SqlType.TEXT);
            case "smallint", "int2" -> integer("smallint", Short.MAX_VALUE);
            case "integer", "int", "int4" -> integer("integer", Integer.MAX_VALUE);
            case "bigint", "int8" -> whole(SqlType.INTEGER);
            case "numeric", "decimal" -> tokens.take("(") ? numeric(tokens) : whole(SqlType.DECIMAL);
            case "float", "float8" -> whole(SqlType.DOUBLE);
            case "boolean", "bool" -> whole(SqlType.BOOLEAN);
            case "date" -> whole(SqlType.DATE);
            case "timestamp" -> whole(SqlType.TIMESTAMP);
            case "timestamptz" -> whole(SqlType.TIMESTAMPTZ);
            case "interval" -> whole(SqlType.INTERVAL);
            case "uuid" -> whole(SqlType.GUID);
            case "jsonb" -> whole(SqlType.JSON);
            default -> throw new BadValue("casts to %s, which is none of %s".formatted(Excerpt.quoted(name), CHOICES));
        };
    }

    private static <T> CastTarget<T> whole(SqlType<T> type) {
        return new CastTarget<>(type, UnaryOperator.identity());
    }

    private static CastTarget<Long> integer(String name, long max) {
        return new CastTarget<>(SqlType.INTEGER, value -> {
            if (value > max || value < -max - 1) {
                throw Failures.outOfRange(name);
            }
            return value;
        });
    }

    private static CastTarget<String> varchar(Tokens tokens) {
        int length = size(tokens, 1, StoreAs.MAX_LENGTH);
        tokens.expect(")");
        return new CastTarget<>(SqlType.TEXT, text -> TextFunctions.left(text, length));
    }

    private static CastTarget<BigDecimal> numeric(Tokens tokens) {
        int precision = size(tokens, 1, MAX_PRECISION);
        int scale = tokens.take(",") ? size(tokens, 0, precision) : 0;
        tokens.expect(")");
        return new CastTarget<>(SqlType.DECIMAL, value -> Numbers.fitted(value, new Column.Digits(precision, scale)));
    }

    private static int size(Tokens tokens, int min, int max) {
        String expected = "a size from %d to %d".formatted(min, max);
        String digits = tokens.peek().value();
        if (!digits.matches("[0-9]{1,9}") || Integer.parseInt(digits) < min || Integer.parseInt(digits) > max) {
            throw tokens.unexpected(expected);
        }
        return Integer.parseInt(tokens.take(Tokens.Kind.NUMBER, expected).value());
    }
}
