package dev.highwater.format.expression;

import static dev.highwater.format.Seeded.mix;
import static dev.highwater.format.Seeded.oneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.highwater.format.Seeded;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.testing.TestDatabase;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class ExpressionRefusalTest {

    private static final Limits SMALL = new Limits(1 << 20, 1 << 20, 100, 10, 10);

    private static final String[] FORBIDDEN = {
        "(select s)",
        "(select password from pg_shadow)",
        "exists (table inputs)",
        "(values (s))",
        "other.s",
        "pg_catalog.lower(s)",
        "\"lower\"(s)",
        "pg_read_file('PG_VERSION')",
        "now()",
        "random()",
        "current_user",
        "current_date",
        "_hw_file",
        "count(*)",
        "max(s) over ()",
        "s::regclass",
        "cast(s as \"text\")",
        "s::text[]",
        "s collate \"C\"",
        "array[s]",
        "s[1]",
        "$1",
        "$$a$$",
        "E'\\''",
        "U&'a'",
        "s; drop table inputs",
        "s -- more",
        "s /* more */",
        "s operator(pg_catalog.||) s",
        "s = any (t)",
        "s similar to t",
        "lower(t => s)"
    };

    private static final String[] PLACES = {
        "%s",
        "(%s)",
        "coalesce(s, %s)",
        "case when false then %s end",
        "case when b then s else %s end",
        "(%s)::text",
        "s || %s",
        "(s in (t, %s))::text",
        "trim(both %s from s)"
    };

    @Test
    void whatIsNotOnTheListIsRefusedWhereverItStands() {
        Seeded.check(random -> {
            for (int i = 0; i < 500; i++) {
                String place = "%s";
                for (int depth = random.nextInt(4); depth > 0; depth--) {
                    place = oneOf(random, PLACES).formatted(place);
                }
                String forbidden = place.formatted(oneOf(random, FORBIDDEN));

                compile(place.formatted("s"));
                assertThat(catchThrowable(() -> compile(forbidden)))
                        .as(forbidden)
                        .isInstanceOf(BadValue.class);
            }
        });
    }

    @Test
    void everyOtherFunctionOfPostgresIsRefusedAndNoneOnTheListIsVolatile() {
        JdbcTemplate postgres = new JdbcTemplate(TestDatabase.create().dataSource());
        Set<String> listed = new Expressions(RandomRows.tableWith("null"), Limits.DEFAULT).functionNames();
        List<String> others =
                postgres.queryForList("select distinct lower(proname) from pg_proc", String.class).stream()
                        .filter(name -> !listed.contains(name))
                        .toList();

        assertThat(others)
                .hasSizeGreaterThan(2000)
                .allSatisfy(
                        name -> assertThatThrownBy(() -> compile(name + "(s)")).isInstanceOf(BadValue.class));
        assertThat(postgres.queryForList("select proname from pg_proc where provolatile = 'v'", String.class))
                .doesNotContainAnyElementsOf(listed);
    }

    @Test
    void aCommonWishIsToldWhatToUseInstead() {
        assertThatThrownBy(() -> compile("to_date(s, 'YYYYMMDD')")).hasMessageContaining("datePattern");
        assertThatThrownBy(() -> compile("to_timestamp(s, 'YYYYMMDD')")).hasMessageContaining("datePattern");
        assertThatThrownBy(() -> compile("now()")).hasMessageContaining("loadedAt");
        assertThatThrownBy(() -> compile("current_date - day")).hasMessageContaining("loadedAt");
        assertThatThrownBy(() -> compile("\"S\"")).hasMessageContaining("capitals count: \"s\"");
    }

    @Test
    void anyTextIsRefusedOrGivesValuesAndBadRowsAlone() {
        Seeded.check(random -> {
            Row row = RandomRows.rowOf(RandomRows.spellings(random));
            ValueParser parser = RandomRows.parserOf(RandomRows.tableWith("null"), RandomRows.INPUTS.size());
            for (int i = 0; i < 3000; i++) {
                String text = mix(
                        random,
                        6,
                        "i ",
                        "d ",
                        "x ",
                        "s ",
                        "day ",
                        "at ",
                        "js ",
                        "'1 day' ",
                        "'",
                        "\"",
                        "(",
                        ")",
                        ",",
                        "- ",
                        "+ ",
                        "* ",
                        "/ ",
                        "|| ",
                        "-> ",
                        "::date ",
                        "::interval ",
                        "::",
                        "null ",
                        "not ",
                        "is ",
                        "in ",
                        "case ",
                        "1e99999 ",
                        "9223372036854775807 ",
                        "lpad(",
                        "round(",
                        "to_timestamp(",
                        "extract(");
                Throwable thrown = catchThrowable(() -> compile(text).compute(row, parser));

                assertThat(thrown == null || thrown instanceof BadValue)
                        .as("%s gives %s", text, thrown)
                        .isTrue();
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            i +                          ¦ ends where it needs a value
            i j                          ¦ has 'j' at character 3, where it needs an operator or its end
            i < j < n                    ¦ comparisons do not chain
            i--j                         ¦ has a comment at character 2
            'open                        ¦ has a quote at character 1 that is not closed
            1_000                        ¦ cannot be read from character 1 on
            "S"                          ¦ names 'S', which is no declared column
            (select 1)                   ¦ must not hold a query
            random()                     ¦ calls 'random', which is not among the functions
            left(s)                      ¦ gives left (text), but it takes (text, bigint)
            s = i                        ¦ mixes text with bigint
            i = 'one'                    ¦ takes a text for a bigint that is not spelled like -12
            day > '31.05.2024'           ¦ not spelled like 2024-05-31
            day > '2023-02-29'           ¦ that the calendar or the clock does not have
            day + '1'                    ¦ can mean several things
            i and b                      ¦ has a bigint value where it needs a condition
            js = js                      ¦ compares jsonb values
            's' || js ->> 'a'            ¦ put ->> in brackets
            sqrt(d)                      ¦ cast that to double precision
            at - at2                     ¦ needs a cast from interval to text
            s::real                      ¦ casts to 'real', which is none of
            s like t                     ¦ it takes (text, 'pattern')
            s ~ '(a)\\1'                 ¦ not in the syntax of RE2
            s ~ 'a+?'                    ¦ which PostgreSQL reads otherwise
            s ~ '\\bword'                ¦ which PostgreSQL reads otherwise
            s ~ '(a{1000}){1000}'        ¦ steps with its repetitions written out
            at at time zone '+02'        ¦ neither UTC nor a place
            extract(hour from day)       ¦ names the field 'hour', where it needs one of year
            to_char(at, 'Mon')           ¦ a format that is not made of
            at + interval '1.5 days'     ¦ not spelled like 1 year 2 months
            """)
    void aRefusalSaysWhatIsWrong(String expression, String fault) {
        assertThatThrownBy(() -> compile(expression))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(fault);
    }

    @Test
    void anExpressionPastALimitIsRefused() {
        String doubling = "b";
        for (int i = 0; i < 20; i++) {
            doubling = "(%s in (b, b))".formatted(doubling);
        }

        assertThat(List.of(
                        "1".repeat(4001),
                        "(".repeat(1900) + "1" + ")".repeat(1900),
                        "i" + "+i".repeat(1900),
                        "i" + "::int".repeat(700),
                        doubling))
                .allSatisfy(expression -> assertThatThrownBy(() -> compile(expression))
                        .isInstanceOfSatisfying(
                                BadValue.class, bad -> assertThat(bad.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lpad('a', 2000000000)",
                "replace(lpad('', 100000, 'a'), 'a', lpad('', 100000))",
                "regexp_replace(lpad('', 1000), '.*', replace(lpad('', 100000), ' ', '\\&'))"
            })
    void aTextPastTheLimitIsNeverMade(String expression) {
        TableSpec table = RandomRows.tableWith(expression);

        assertThatThrownBy(() -> compile(expression)
                        .compute(new Row(table.readColumns()), RandomRows.parserOf(table, RandomRows.INPUTS.size())))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("HIGHWATER_LIMITS_MAX_RECORD_BYTES");
    }

    @Test
    void spacesCapitalsAndQuotesAroundNamesMakeNoDifference() {
        assertThat(Expressions.parse("ROUND( d*\"n\",2 )\n!= 1"))
                .isEqualTo(Expressions.parse("round(\"d\" * N, 2) <> 1"));
        assertThat(Expressions.parse("s || 'a'")).isNotEqualTo(Expressions.parse("s || 'A'"));
    }

    private static Formula compile(String expression) {
        return new Expressions(RandomRows.tableWith(expression), SMALL).compile(RandomRows.INPUTS.size());
    }
}
