package dev.highwater.cli.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class WhereTest {

    private final Where.Parser parser = new Where.Parser();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id=7                              | id eq "7"
            id != -1.50                       | id ne "-1.50"
            id<>7                             | id ne "7"
            id < 7                            | id lt "7"
            id<=7                             | id le "7"
            id > 7                            | id gt "7"
            at >= 2024-03-10T08:00:00+01:00   | at ge "2024-03-10T08:00:00+01:00"
            v = ''                            | v eq ""
            v = 'null'                        | v eq "null"
            "a ""b"" = c" = 'O''Neil, (Jr)'   | a "b" = c eq "O'Neil, (Jr)"
            origin IN(DE,'a, b)' , '')        | origin in ["DE","a, b)",""]
            in not  in (1)                    | in notIn ["1"]
            größe is null                     | größe isNull null
            v IS NOT NULL                     | v notNull null
            gone is distinct from true        | gone isDistinctFrom "true"
            """)
    void readsACondition(String typed, String meant) {
        Where where = parser.convert(typed);

        assertThat(where.column() + " " + where.op() + " " + where.value()).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "id",
                "id =",
                "= 7",
                "id == 7",
                "id => 7",
                "id like 7",
                "v = a and id = 7",
                "v = 'a' or v = 'b'",
                "v = 'a",
                "v = \"a\"",
                "v = a,b",
                "v = null",
                "v is null or id = 7",
                "id in 1",
                "id in ()",
                "id in )",
                "id in ,1)",
                "id in (1,)",
                "id in (1 2)",
                "id in (1",
                "id in (1) or id in (2)",
                "id in (1, null)",
                "origin (1)"
            })
    void refusesAllElse(String typed) {
        assertThatExceptionOfType(TypeConversionException.class).isThrownBy(() -> parser.convert(typed));
    }

    @Test
    void takesAListAsLongAsTheServiceDoes() {
        assertThat(parser.convert("id in (" + "1, ".repeat(9_999) + "1)").value())
                .hasSize(10_000);
    }
}
