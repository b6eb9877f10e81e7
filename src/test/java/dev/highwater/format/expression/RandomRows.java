package dev.highwater.format.expression;

import static dev.highwater.format.Seeded.mix;
import static dev.highwater.format.Seeded.oneOf;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.csv.Sample;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table with a column of each type, and rows for it that favour the values at which functions go wrong. */
final class RandomRows {

    static final String ZONE = "America/New_York";

    /** @param spelling of a value, as both Highwater and PostgreSQL read it */
    record Input(Column column, String sqlType, Function<Random, String> spelling) {}

    static final List<Input> INPUTS = List.of(
            input("i;integer", "bigint", RandomRows::integer),
            input("j;integer", "bigint", RandomRows::integer),
            input("n;integer", "integer", random -> Integer.toString(random.nextInt(-4, 10))),
            input("m;integer", "integer", random -> Integer.toString(random.nextInt(-1, 14))),
            input("d;decimal", "numeric", RandomRows::decimal),
            input("e;decimal", "numeric", RandomRows::decimal),
            input("x;double", "float8", RandomRows::floating),
            input("y;double", "float8", RandomRows::floating),
            input("s", "text", random -> text(random, 9)),
            input("t", "text", random -> text(random, 2)),
            input(
                    "number",
                    "text",
                    random -> oneOf(random, "", " ", "+")
                            + mix(random, 3, "1", "09", ".", "-", "e1", "99999999999")
                            + oneOf(random, "", " ")),
            input("word", "text", random -> oneOf(random, "a", "bb", "T", " no ", "1", "off", "2", "")),
            input("b;boolean", "boolean", random -> oneOf(random, "true", "false")),
            input("day;date", "date", random -> instant(random).substring(0, 10)),
            input("at;datetime", "timestamptz", RandomRows::instant),
            input("at2;datetime", "timestamptz", RandomRows::instant),
            new Input(
                    Sample.column("clock;datetime")
                            .withStoreAs(StoreAs.named("timestamp").orElseThrow()),
                    "timestamp",
                    random -> instant(random).replace("Z", "")),
            input("g;guid", "uuid", random -> new UUID(random.nextLong(), random.nextLong()).toString()),
            input("js;json", "jsonb", random -> json(random, 3)),
            input("bin;binary;binaryEncoding=hex", "bytea", RandomRows::bytes),
            input("bin2;binary;binaryEncoding=hex", "bytea", RandomRows::bytes));

    private RandomRows() {}

    /** The inputs, and last a string column with this expression. */
    static TableSpec tableWith(String expression) {
        Column computed = Column.of("result", ColumnType.STRING).elsewhere("result", Expressions.parse(expression));
        return new Sample(Path.of("unused"))
                .zone(ZONE)
                .table()
                .withColumns(Stream.concat(INPUTS.stream().map(Input::column), Stream.of(computed))
                        .toList());
    }

    static List<String> spellings(Random random) {
        return INPUTS.stream()
                .map(input -> random.nextInt(12) == 0 ? null : input.spelling().apply(random))
                .toList();
    }

    static Row rowOf(List<String> spellings) {
        TableSpec table = tableWith("null");
        Row row = new Row(table.readColumns());
        for (int slot = 0; slot < spellings.size(); slot++) {
            if (spellings.get(slot) != null) {
                parserOf(table, slot).parse(spellings.get(slot), row);
            }
        }
        return row;
    }

    static ValueParser parserOf(TableSpec table, int slot) {
        return new ValueParser(table, slot, Limits.DEFAULT, FileHabits.none(table.readColumns()));
    }

    private static Input input(String column, String sqlType, Function<Random, String> spelling) {
        return new Input(Sample.column(column), sqlType, spelling);
    }

    private static String integer(Random random) {
        return random.nextInt(4) == 0
                ? oneOf(
                        random,
                        "0",
                        "-1",
                        "32768",
                        "-32768",
                        "2147483648",
                        "9223372036854775807",
                        "-9223372036854775808")
                : Long.toString(random.nextLong() >> random.nextInt(20, 64));
    }

    private static String decimal(Random random) {
        return random.nextInt(4) == 0
                ? oneOf(
                        random,
                        "0",
                        "0.00",
                        "2.5",
                        "-0.5",
                        "9999",
                        "10000",
                        "0.0001",
                        "999.995",
                        "9223372036854775807.5")
                : new BigDecimal(new BigInteger(random.nextInt(1, 90), random), random.nextInt(25))
                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1))
                        .toPlainString();
    }

    private static String floating(Random random) {
        return switch (random.nextInt(4)) {
            case 0 ->
                oneOf(
                        random,
                        "0",
                        "-0",
                        "1",
                        "-1",
                        "2.5",
                        "-0.5",
                        "NaN",
                        "Infinity",
                        "-Infinity",
                        "1e308",
                        "5e-324",
                        "1e23",
                        "1e15",
                        "0.00001");
            case 1 -> Double.toString(Math.scalb(1.0, random.nextInt(-80, 80)));
            default -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-6, 18)));
        };
    }

    private static String text(Random random, int most) {
        return mix(
                random, most, "a", "a", "b", "ab", "A", " ", "1", "ä", "Ä", "ß", "Σ", "😀", "ﬁ", "%", ".", "\\", "\"",
                "\n");
    }

    /** Half are near a change of the zone's clocks, or the end of a month. */
    private static String instant(Random random) {
        Instant near = Instant.parse(
                oneOf(random, "2024-03-10", "2024-03-09", "2024-11-03", "2024-10-03", "2024-01-31", "2021-01-01")
                        + "T00:00:00Z");
        long second = random.nextBoolean()
                ? near.getEpochSecond() + random.nextInt(9 * 3600)
                : random.nextLong(400_000_000, 4_000_000_000L);
        return Instant.ofEpochSecond(second, random.nextBoolean() ? 0 : random.nextInt(1_000_000) * 1000L)
                .toString();
    }

    private static String bytes(Random random) {
        return "\\x" + mix(random, 3, "00", "7f", "ff");
    }

    private static String json(Random random, int depth) {
        Stream<String> values = Stream.generate(() -> json(random, depth - 1)).limit(random.nextInt(4));
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 0 ->
                oneOf(
                        random,
                        "null",
                        "true",
                        "false",
                        "\"a\"",
                        "\"\\u00e4\\/\\n\\u001f\\\"😀\"",
                        "\"7\"",
                        "0",
                        "-0.0",
                        "2.50",
                        "1e3",
                        "1.5E-2");
            case 1 -> values.collect(joining(oneOf(random, ",", " ,\n"), "[", " ]"));
            default ->
                values.map(value ->
                                oneOf(random, "\"a\"", "\"a\"", "\"bb\"", "\"c\"", "\"ä\"", "\"-1\"") + " : " + value)
                        .collect(joining(",", "{", "}"));
        };
    }
}
