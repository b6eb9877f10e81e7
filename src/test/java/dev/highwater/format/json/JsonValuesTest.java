package dev.highwater.format.json;

import static dev.highwater.format.json.JsonSample.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.csv.Sample;
import dev.highwater.model.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which field a column takes, and what it makes of the value. */
class JsonValuesTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal | 0.10000000000000000001           | 0.10000000000000000001
            decimal | 123456789012345678901234567890   | 123456789012345678901234567890
            decimal | 1.50E+1                          | 15.0
            integer | -9223372036854775808             | -9223372036854775808
            integer | '7'                              | 7
            integer | ''                               | null
            double  | -Infinity                        | -Infinity
            double  | NaN                              | NaN
            boolean | false                            | false
            string  | true                             | true
            string  | 1.500                            | 1.500
            string  | {'a': [1, null]}                 | {'a': [1, null]}
            string  | '\\u00e4\\u20ac\\ud83d\\ude00\\/\\u0041ß' | ä€😀/Aß
            json    | [1.0, {'a': 'b'}]                | [1.0, {'a': 'b'}]
            json    | '12'                             | '12'
            json    | '[draft] title'                  | '[draft] title'
            json    | '{\\'a\\': 1}'                   | {'a': 1}
            json    | null                             | null
            """)
    void aValueIsTakenAsItIsWritten(String type, String written, String expected) {
        assertThat(JsonSample.of(folder, "v;" + type).rows(json("{'v': " + written + " }")))
                .containsExactly(json(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            integer | 1.5       | is not an integer
            integer | true      | is not an integer
            integer | [1]       | is not an integer
            string  | '\\ud83d' | half of a surrogate pair
            string  | '\\u0000' | stripNul
            """)
    void aValueThatDoesNotFitMakesABadRow(String type, String written, String cause) {
        assertThat(JsonSample.of(folder, "v;" + type)
                        .badRow(json("{'v':" + written + "}"))
                        .reason())
                .contains(cause);
    }

    @Test
    void theDecimalCommaOfATablesCsvFilesLeavesNumbersAlone() {
        assertThat(JsonSample.of(folder, "v;decimal").decimalSeparator(',').rows(json("{'v':1.500}")))
                .containsExactly("1.500");
    }

    @Test
    void pointersLeadIntoObjectsAndArrays() {
        Sample table = JsonSample.of(
                folder,
                "name;string;sourceName=/u/a~1b",
                "second;integer;sourceName=/u/l/1/n",
                "list;json;sourceName=/u/l");

        Sample.Result read = table.read(json("""
                {'u': {'a/b': 'x', 'l': [{'n': 1}, {'n': 2}], 'other': 1}}
                {'u': {'l': []}}
                {'u': null}
                {'u': 'text', 'extra': 1}
                {'/u/a~1b': 'top', 'u': {'a/b': 'nested'}}
                """));

        assertThat(read.rows())
                .containsExactly(
                        json("x|2|[{'n': 1}, {'n': 2}]"),
                        "null|null|[]",
                        "null|null|null",
                        "null|null|null",
                        "top|null|null");
        assertThat(read.undeclared()).containsExactly("extra");
    }

    @Test
    void aFieldOfASimilarNameStandsInOnlyWhereTheFileLacksTheExactOne() {
        Sample table = JsonSample.of(folder, "id;integer", "first_name");

        Sample.Result read = table.read(json("{'_id':7,'firstName':'a'}\n{'_id':8,'id':2,'FirstName':'b'}"));

        assertThat(read.rows()).containsExactly("null|a", "2|b");
        assertThat(read.undeclared()).containsExactly("_id");
        assertThat(table.failure(json("{'ID':1,'_id':2}")).code()).isEqualTo(ErrorCode.BAD_FILE);
    }

    @Test
    void fieldsThatComeLateAreReadOrReported() {
        Sample table = JsonSample.of(folder, "id;integer", "note").blockBytes(256);

        Sample.Result read = table.read(json("{'id':1}\n".repeat(300) + "{'id':2,'Note':'n','late':null}"));

        assertThat(read.rows()).hasSize(301).endsWith("1|null", "2|n");
        assertThat(read.undeclared()).containsExactly("late");
    }
}
