package dev.highwater.format;

import static dev.highwater.format.Seeded.mix;
import static dev.highwater.format.Seeded.oneOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.highwater.format.csv.Sample;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Fitter;
import dev.highwater.format.value.Literals;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.store.sql.Target;
import dev.highwater.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** PostgreSQL's own parsing and comparing judge the value parsers and the filter. */
class PostgresAgreementTest {

    private static final int VALUES = 400;
    private static final Map<Condition.Op, String> OPERATORS = Map.of(
            Condition.Op.EQ,
            "=",
            Condition.Op.NE,
            "<>",
            Condition.Op.IS_DISTINCT_FROM,
            "IS DISTINCT FROM",
            Condition.Op.LT,
            "<",
            Condition.Op.LE,
            "<=",
            Condition.Op.GT,
            ">",
            Condition.Op.GE,
            ">=");

    private static Connection connection;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        connection = TestDatabase.create().dataSource().getConnection();
        execute("SET timezone = 'America/New_York'");
        execute("SET datestyle = 'ISO, MDY'");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @EnumSource(value = ColumnType.class, names = "JSON", mode = EnumSource.Mode.EXCLUDE)
    void bothReadTheSameValue(ColumnType type) {
        Sample table = new Sample(folder, "a;" + type).zone("America/New_York");
        Seeded.check(random -> {
            for (int i = 0; i < VALUES; i++) {
                String text = spelling(type, random);
                // Compared as text, so that a decimal's scale and the sign of a zero count.
                String sql = "SELECT cast(? AS %1$s)::text = cast(? AS %1$s)::text".formatted(sqlType(type));

                assertThat(ask(sql, text, forPostgres(table.parse(text))))
                        .as(text)
                        .isTrue();
            }
        });
    }

    @Test
    void aDecimalIsAcceptedExactlyWhenItsColumnHoldsItUnchanged() {
        Seeded.check(random -> {
            for (int i = 0; i < VALUES; i++) {
                int precision = 1 + random.nextInt(30);
                int scale = random.nextInt(precision + 1);
                String text = spelling(ColumnType.DECIMAL, random);
                String type = "numeric(%d,%d)".formatted(precision, scale);
                Row row = parseOrNull(new Sample(folder, "a;decimal;digits=%d,%d".formatted(precision, scale)), text);
                String holds = "SELECT CASE WHEN pg_input_is_valid(t, '%1$s') THEN t::%1$s = t::numeric ELSE false END"
                        + " FROM (SELECT ?::text OFFSET 0) AS given (t)";

                assertThat(row != null).as("%s in %s", text, type).isEqualTo(ask(holds.formatted(type), text));
                if (row != null) {
                    assertThat(ask("SELECT cast(? AS %s)::text = ?".formatted(type), text, row.text(0)))
                            .as(text)
                            .isTrue();
                }
            }
        });
    }

    @Test
    void bothAcceptTheSameJson() {
        Sample table = new Sample(folder, "a;json");
        Seeded.check(random -> {
            for (int i = 0; i < 5 * VALUES; i++) {
                StringBuilder json = new StringBuilder(json(random, 3));
                if (random.nextBoolean()) {
                    int at = random.nextInt(json.length());
                    json.replace(
                            at,
                            at + random.nextInt(2),
                            oneOf(random, ",", "]", "}", "\"", "\\", "0", "-", ".", ":", "e"));
                }
                String text = json.toString();

                assertThat(parseOrNull(table, text) != null)
                        .as(text)
                        .isEqualTo(ask("SELECT pg_input_is_valid(?, 'jsonb')", text));
            }
        });
    }

    @ParameterizedTest
    @EnumSource(value = ColumnType.class, names = "JSON", mode = EnumSource.Mode.EXCLUDE)
    void bothFilterTheSameRows(ColumnType type) {
        Sample table = new Sample(folder, "a;" + type);
        Column column = table.table().column("a");
        String value = "cast(? AS %s)%s".formatted(sqlType(type), type == ColumnType.STRING ? " COLLATE \"C\"" : "");
        Seeded.check(random -> {
            List<String> texts = new ArrayList<>(closeCalls(type));
            Stream.generate(() -> spelling(type, random)).limit(4).forEach(texts::add);
            for (String text : texts) {
                Row row = table.parse(text);
                for (String operand : texts) {
                    for (Map.Entry<Condition.Op, String> operator : OPERATORS.entrySet()) {
                        Condition condition = new Condition("a", operator.getKey(), List.of(operand));
                        String sql = "SELECT %1$s %2$s %1$s".formatted(value, operator.getValue());

                        assertThat(RowFilter.of(table.table(), List.of(condition))
                                        .matches(row))
                                .as("%s %s", text, condition)
                                .isEqualTo(ask(sql, forPostgres(row), Literals.canonical(column, operand)));
                    }
                }
                List<String> some = Stream.generate(() -> texts.get(random.nextInt(texts.size())))
                        .limit(3)
                        .toList();
                String[] arguments = Stream.concat(
                                Stream.of(forPostgres(row)),
                                some.stream().map(each -> Literals.canonical(column, each)))
                        .toArray(String[]::new);

                assertThat(RowFilter.of(table.table(), List.of(new Condition("a", Condition.Op.IN, some)))
                                .matches(row))
                        .as("%s in %s", text, some)
                        .isEqualTo(ask("SELECT %1$s IN (%1$s, %1$s, %1$s)".formatted(value), arguments));
                assertThat(RowFilter.of(table.table(), List.of(new Condition("a", Condition.Op.NOT_IN, some)))
                                .matches(row))
                        .as("%s not in %s", text, some)
                        .isEqualTo(ask("SELECT %1$s NOT IN (%1$s, %1$s, %1$s)".formatted(value), arguments));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "INTEGER,smallint",
        "INTEGER,integer",
        "DOUBLE,real",
        "STRING,varchar(4)",
        "STRING,time",
        "DATETIME,timestamp"
    })
    void aValueFitsExactlyWhenPostgresKeepsItAndIsThenFilteredAlike(ColumnType type, String storeAs) {
        Sample table = new Sample(folder, "a;%s;storeAs=%s".formatted(type, storeAs)).zone("America/New_York");
        Column column = table.table().column("a");
        Fitter fitter = Fitter.of(table.table(), column, Limits.DEFAULT);
        String stored = Target.type(column);
        boolean isText = column.isStoredAs(StoreAs.Scalar.VARCHAR);
        Seeded.check(random -> {
            for (int i = 0; i < VALUES; i++) {
                String text = spellingFor(column, random);
                Row row = table.parse(text);
                boolean fits = catchThrowableOfType(BadValue.class, () -> fitter.fit(row, 0)) == null;
                // PostgreSQL drops the spaces at the end of a text that is too long.
                String judged = isText ? text.replace(' ', '_') : text;
                assertThat(fits).as(text).isEqualTo(ask("SELECT pg_input_is_valid(?, ?)", judged, stored));
                if (!fits) {
                    continue;
                }
                assertThat(ask(
                                "SELECT cast(? AS %s)::text = cast(? AS %1$s)::text".formatted(stored),
                                text,
                                forPostgres(row)))
                        .as(text)
                        .isTrue();
                String operand = random.nextBoolean() ? text : spellingFor(column, random);
                if (Literals.faultOfOperand(column, operand).isEmpty()) {
                    Condition.Op op =
                            List.copyOf(new TreeSet<>(OPERATORS.keySet())).get(i % OPERATORS.size());
                    String sql = "SELECT cast(? AS %s) %s cast(? AS %s)%s"
                            .formatted(
                                    stored,
                                    OPERATORS.get(op),
                                    Target.typeOfOperand(column),
                                    isText ? " COLLATE \"C\"" : "");
                    assertThat(RowFilter.of(table.table(), List.of(new Condition("a", op, List.of(operand))))
                                    .matches(row))
                            .as("%s %s %s", text, op, operand)
                            .isEqualTo(ask(sql, text, Literals.canonical(column, operand)));
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Condition.Op.class)
    void aNullMatchesNothingButIsNullAndIsDistinctFrom(Condition.Op op) {
        Sample table = new Sample(folder, "a;integer");
        RowFilter filter = RowFilter.of(table.table(), List.of(new Condition("a", op, List.of("1"))));

        assertThat(filter.matches(table.parse("")))
                .isEqualTo(op == Condition.Op.IS_NULL || op == Condition.Op.IS_DISTINCT_FROM);
    }

    @Test
    void theLongestKeyFitsAnIndexBesideATimestamp() {
        Seeded.check(random -> {
            String key = random.ints(RowRules.MAX_INDEXED_BYTES - 4, '!', '~')
                    .mapToObj(Character::toString)
                    .collect(joining());
            execute("CREATE TEMPORARY TABLE keyed (code text, at timestamptz, PRIMARY KEY (code, at))");

            assertThat(ask("INSERT INTO keyed VALUES (?, now()) RETURNING true", key))
                    .isTrue();
        });
    }

    /** Values that are equal, or ordered, in PostgreSQL in another way than a naive comparison would have it. */
    private static List<String> closeCalls(ColumnType type) {
        return switch (type) {
            case STRING -> List.of("", "a", "B", "a ", "\uFF5E", "😀");
            case DECIMAL -> List.of("1.5", "1.50", "-0.0", "0", "1.5000000000000000000001");
            case DOUBLE -> List.of("NaN", "Infinity", "-Infinity", "0", "-0");
            case DATETIME ->
                List.of(
                        "1969-12-31 23:59:59.9999991",
                        "1969-12-31 23:59:59.9999999",
                        "1970-01-01",
                        "0001-01-01 00:00+01",
                        "9999-12-31 23:30-01");
            case GUID ->
                List.of("7" + "f".repeat(31), "8" + "0".repeat(31), "0".repeat(16) + "f".repeat(16), "0".repeat(32));
            case BINARY -> List.of("", "\\x7f", "\\x80", "\\x8000");
            case INTEGER, BOOLEAN, DATE, JSON -> List.of();
        };
    }

    /** A spelling that PostgreSQL knows too. */
    private static String spelling(ColumnType type, Random random) {
        String sign = oneOf(random, "", "-", "+", " ");
        return switch (type) {
            case STRING -> mix(random, 12, "a", "Z", " ", "é", "€", "😀", "\\", "'", "\n");
            case INTEGER -> sign + (random.nextLong() >>> (1 + random.nextInt(63)));
            case DECIMAL ->
                sign
                        + digits(random)
                        + oneOf(random, "", "." + digits(random), ".50")
                        + oneOf(random, "", "", "e" + random.nextInt(-9, 9));
            case DOUBLE ->
                oneOf(
                        random,
                        spelling(ColumnType.DECIMAL, random),
                        Double.toString(Double.longBitsToDouble(random.nextLong())));
            case BOOLEAN -> oneOf(random, "t", "F", "TRUE", "false", "y", "n", "Yes", "no", "on", "off", "1", " 0 ");
            case DATE -> day(random);
            case DATETIME -> dateTime(random);
            case GUID -> {
                String guid = new UUID(random.nextLong(), random.nextLong()).toString();
                yield oneOf(random, guid, "{" + guid.toUpperCase(Locale.ROOT) + "}", guid.replace("-", ""));
            }
            case BINARY -> "\\x" + mix(random, 9, "00", "7f", "80", "Ff", "5c");
            case JSON -> json(random, 3);
        };
    }

    /** The same around the bounds of the column's {@code storeAs}. */
    private static String spellingFor(Column column, Random random) {
        return switch (column.storeAs().scalar()) {
            case SMALLINT, INTEGER ->
                oneOf(
                        random,
                        spelling(ColumnType.INTEGER, random),
                        "32767",
                        "32768",
                        "-32768",
                        "-32769",
                        "2147483647",
                        "2147483648",
                        "-2147483648",
                        "-2147483649");
            case REAL ->
                oneOf(
                        random,
                        "NaN",
                        "-Infinity",
                        "-0",
                        "0.1",
                        random.nextInt(-999, 999) + "e" + random.nextInt(-50, 40),
                        Float.toString(Float.intBitsToFloat(random.nextInt())));
            case TIME ->
                "%d:%02d".formatted(random.nextInt(26), random.nextBoolean() ? 0 : random.nextInt(62))
                        + oneOf(random, "", ":00", ":07", ":59.5", ":00.250", ":00.000001", ":61")
                        + oneOf(random, "", "", "Z", "+02");
            default -> spelling(column.type(), random);
        };
    }

    private static String digits(Random random) {
        return random.nextInt(10) + mix(random, random.nextBoolean() ? 5 : 22, "0", "0", "1", "3", "5", "8", "9");
    }

    private static String day(Random random) {
        LocalDate day = LocalDate.of(random.nextInt(1, 10_000), 1, 1).plusDays(random.nextInt(365));
        String monthFirst = day.getDayOfMonth() > 12 ? "M/d/uuuu" : "uuuuMMdd";
        return day.format(DateTimeFormatter.ofPattern(
                oneOf(random, "uuuu-MM-dd", "uuuu/M/d", "d MMM uuuu", "MMMM d, uuuu", monthFirst), Locale.ENGLISH));
    }

    /** Half of them lie in the nights in which New York changes its clocks. */
    private static String dateTime(Random random) {
        boolean nearChange = random.nextBoolean();
        LocalDateTime time = LocalDate.EPOCH
                .atStartOfDay()
                .plusSeconds(random.nextInt(nearChange ? 4 * 3600 : 24 * 3600))
                .withNano(random.nextInt(1_000_000) * 1000);
        return (nearChange ? oneOf(random, "2024-03-10", "2024-11-03") : day(random)) + " "
                + time.format(DateTimeFormatter.ofPattern(
                        oneOf(random, "HH:mm", "HH:mm:ss", "H:mm:ss.SSS", "HH:mm:ss.SSSSSS", "h:mm:ss a"),
                        Locale.ENGLISH))
                + oneOf(random, "", "", "", " Z", " UTC", "+02", " -0330", "+05:45");
    }

    private static String json(Random random, int depth) {
        Supplier<String> string = () -> '"'
                + mix(
                        random,
                        3,
                        "a",
                        "é",
                        "\\n",
                        "\\\"",
                        "\\u00e9",
                        "\\ud83d\\ude00",
                        "\\ud83d\\ude00",
                        "\\udc00",
                        "\\u0000",
                        "\t")
                + '"';
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> oneOf(random, "true", "false", "null");
            case 1 -> oneOf(random, "0", "-12", "3.25", "1E+5", "9e131071", "10e131071", "1e-16383", "1.0e-16383");
            case 2 -> string.get();
            case 3 ->
                Stream.generate(() -> json(random, depth - 1))
                        .limit(random.nextInt(3))
                        .collect(joining(", ", "[", "]"));
            default ->
                Stream.generate(() -> string.get() + " :" + json(random, depth - 1))
                        .limit(random.nextInt(3))
                        .collect(joining(",\n", "{", "}"));
        };
    }

    /** The value as it is stored. */
    private static String forPostgres(Row row) {
        return switch (row.type(0)) {
            case DATETIME ->
                Instant.ofEpochSecond(row.epochSecond(0), row.nano(0))
                        .atOffset(ZoneOffset.UTC)
                        .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS'Z' G", Locale.ENGLISH))
                        .replace("+", "");
            case BINARY -> "\\x" + HexFormat.of().formatHex(Base64.getDecoder().decode(row.text(0)));
            default -> row.text(0);
        };
    }

    private static String sqlType(ColumnType type) {
        return switch (type) {
            case STRING -> "text";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case DOUBLE -> "float8";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case DATETIME -> "timestamptz";
            case GUID -> "uuid";
            case JSON -> "jsonb";
            case BINARY -> "bytea";
        };
    }

    private static Row parseOrNull(Sample table, String text) {
        try {
            return table.parse(text);
        } catch (BadValue refused) {
            return null;
        }
    }

    private static boolean ask(String sql, String... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setString(i + 1, arguments[i]);
            }
            try (ResultSet answer = statement.executeQuery()) {
                answer.next();
                return answer.getBoolean(1);
            }
        }
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
