package dev.highwater.format.expression;

import static dev.highwater.format.Seeded.oneOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.highwater.format.Seeded;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** PostgreSQL judges each expression on random rows: the same text, or an error from both. */
class ExpressionAgreementTest {

    private static final int ROWS = 60;
    private static final String FAILS = "(fails)";

    /** Their last bit depends on the C library that PostgreSQL runs with. */
    private static final Set<String> INEXACT = Set.of("ln", "log", "exp", "power", "^");

    private static Connection connection;
    private static JdbcTemplate postgres;

    @BeforeAll
    static void connect() throws SQLException {
        connection = TestDatabase.create().dataSource().getConnection();
        postgres = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
        String collation = postgres.queryForObject(
                "select max(collname) from pg_collation where collname in ('pg_c_utf8', 'C.utf8')", String.class);
        postgres.execute("set timezone = '%s'".formatted(RandomRows.ZONE));
        postgres.execute(RandomRows.INPUTS.stream()
                .map(input -> "\"%s\" %s %s"
                        .formatted(
                                input.column().name(),
                                input.sqlType(),
                                input.sqlType().equals("text") ? "collate \"" + collation + "\"" : ""))
                .collect(joining(", ", "create table inputs (place integer, ", ")")));
        postgres.execute("""
                create function results(expression text) returns setof text language plpgsql as $$
                declare each_row inputs;
                begin
                  execute format('create or replace function pg_temp.result(inputs) returns text language plpgsql as %%L',
                    format('begin return (select (%%s)::text from (select $1.* offset 0) as one); exception when data_exception then return %%L; end', expression, '%s'));

                  for each_row in select * from inputs order by place loop
                    return next pg_temp.result(each_row);
                  end loop;
                end $$""".formatted(FAILS));
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    private static List<String> expressions() throws IOException {
        return new ClassPathResource("expressions/allowed.sql")
                .getContentAsString(UTF_8)
                .lines()
                .toList();
    }

    @Test
    void eachFunctionGivesWhatPostgresGives() {
        Seeded.check(random -> {
            List<Row> rows = fill(random);
            assertThat(expressions()).allSatisfy(expression -> assertAgreement(expression, rows));
        });
    }

    @Test
    void operatorsAreGroupedAsPostgresGroupsThem() {
        Seeded.check(random -> {
            List<Row> rows = fill(random);
            for (int i = 0; i < 60; i++) {
                assertAgreement(condition(random, 3), rows);
            }
        });
    }

    @Test
    void everyFunctionIsJudgedHereAndListedInTheManual() throws IOException {
        Set<String> names = new Expressions(RandomRows.tableWith("null"), Limits.DEFAULT).functionNames();
        String manual = Files.readString(Path.of("docs/shaping.md")).replace("\\|", "|");

        assertThat(expressions().stream()
                        .flatMap(ExpressionAgreementTest::callsIn)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(names);
        assertThat(names).allSatisfy(name -> assertThat(manual).contains("`" + name));
    }

    private static void assertAgreement(String expression, List<Row> rows) {
        List<String> expected = postgres.queryForList("select results(?)", String.class, expression);
        TableSpec table = RandomRows.tableWith(expression);
        int slot = RandomRows.INPUTS.size();
        Formula formula = new Expressions(table, Limits.DEFAULT).compile(slot);
        ValueParser parser = RandomRows.parserOf(table, slot);
        boolean isInexact =
                callsIn(expression).findFirst().filter(INEXACT::contains).isPresent();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            String actual = FAILS;
            try {
                formula.compute(row, parser);
                actual = row.text(slot);
            } catch (BadValue fails) {
                // Compared below.
            }
            String inputs = table.readColumns().get(slot).source().inputs().stream()
                    .map(name -> name + " = " + row.text(table.indexOf(name)))
                    .collect(joining(", "));
            if (isInexact && isFinite(actual) && isFinite(expected.get(i))) {
                assertThat(Double.parseDouble(actual))
                        .as("%s with %s", expression, inputs)
                        .isCloseTo(Double.parseDouble(expected.get(i)), withinPercentage(1e-13));
            } else {
                assertThat(actual).as("%s with %s", expression, inputs).isEqualTo(expected.get(i));
            }
        }
    }

    private static boolean isFinite(String number) {
        return number != null && number.matches("-?[0-9].*");
    }

    private static List<Row> fill(Random random) {
        List<List<String>> rows =
                Stream.generate(() -> RandomRows.spellings(random)).limit(ROWS).toList();
        postgres.execute("truncate inputs");
        postgres.batchUpdate(
                RandomRows.INPUTS.stream()
                        .map(input -> "cast(? as " + input.sqlType() + ")")
                        .collect(joining(", ", "insert into inputs values (?, ", ")")),
                IntStream.range(0, ROWS)
                        .mapToObj(i -> Stream.concat(Stream.of(i), rows.get(i).stream())
                                .toArray())
                        .toList());
        return rows.stream().map(RandomRows::rowOf).toList();
    }

    private static Stream<String> callsIn(String expression) {
        return callsIn(new Parser(new Tokens(expression)).whole());
    }

    private static Stream<String> callsIn(Syntax syntax) {
        if (syntax instanceof Syntax.Call call) {
            return Stream.concat(
                    Stream.of(call.name()), call.arguments().stream().flatMap(ExpressionAgreementTest::callsIn));
        }
        return syntax instanceof Syntax.Cast cast ? callsIn(cast.value()) : Stream.of();
    }

    /** Without brackets, so that precedence alone decides. Nothing in it can fail, since PostgreSQL may reorder. */
    private static String condition(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> sum(random) + oneOf(random, " < ", " >= ", " = ", " is distinct from ") + sum(random);
            case 1 -> sum(random) + oneOf(random, " between ", " not between ") + sum(random) + " and " + sum(random);
            case 2 ->
                oneOf(random, "t || ", "js ->> 'a' || ", "js -> 0 ->> n + 1 || ")
                        + sum(random)
                        + oneOf(random, " like '%1'", " ~ '-'", " > 'a'", " is null");
            case 3 ->
                sum(random) + oneOf(random, " in (1, m) = b", " > 2 is not true", " = n is null", " + 3 * - n ^ 2 > 9");
            case 4 -> "not " + condition(random, depth - 1);
            default -> condition(random, depth - 1) + oneOf(random, " and ", " or ") + condition(random, depth - 1);
        };
    }

    private static String sum(Random random) {
        return oneOf(random, "n", "m", "- n")
                + Seeded.mix(random, 4, " + m", " - n", " * m", " / 2", " % 3", " * - n", " - m::numeric");
    }
}
