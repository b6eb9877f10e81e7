package dev.highwater.format.json;

import static dev.highwater.format.json.JsonSample.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.csv.Sample;
import dev.highwater.model.BadRow;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectWrapperTest {

    @TempDir
    Path folder;

    /** Of a struct whose field {@code v} has this logical type, with one parameter at most. */
    private static String schema(String name, String parameter) {
        String full = name.replace("connect.", "org.apache.kafka.connect.data.")
                .replaceFirst("^(time|data)", "io.debezium.$1");
        return "{'type':'struct','fields':[{'type':'bytes','name':'%s','parameters':{%s},'field':'v'}]}"
                .formatted(full, parameter == null ? "" : parameter);
    }

    private static String wrapped(String schema, String payload) {
        return json("{'schema':%s,'payload':%s}\n".formatted(schema, payload));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            connect.Decimal           | 'scale':'2'  | 'MDk='                     | decimal  | 123.45
            connect.Decimal           | 'scale':'2'  | 'z8c='                     | string   | -123.45
            connect.Decimal           | 'scale':'1'  | 'AQAAAAAAAAAA'             | decimal  | 1844674407370955161.6
            connect.Decimal           | 'scale':'-2' | 'BQ=='                     | integer  | 500
            connect.Decimal           | 'scale':'2'  | 123.40                     | decimal  | 123.40
            data.VariableScaleDecimal |              | {'scale':3,'value':'MDk='} | decimal  | 12.345
            connect.Date              |              | -1                         | date     | 1969-12-31
            time.Date                 |              | 19439                      | string   | 2023-03-23
            time.Date                 |              | 19439                      | integer  | 19439
            time.Date                 |              | 19439                      | datetime | 2023-03-22T23:00:00Z
            time.Date                 |              | -2147472692                | date     | infinity
            time.Date                 |              | -2147472691                | date     | -infinity
            connect.Timestamp         |              | 1679581805123              | datetime | 2023-03-23T14:30:05.123Z
            time.Timestamp            |              | 1679581805123              | datetime | 2023-03-23T13:30:05.123Z
            time.MicroTimestamp       |              | -1                         | datetime | 1969-12-31T22:59:59.999999Z
            time.MicroTimestamp       |              | 9223372036825200000        | datetime | infinity
            time.MicroTimestamp       |              | -9223372036832400000       | datetime | -infinity
            time.NanoTimestamp        |              | 1679581805000000007        | datetime | 2023-03-23T13:30:05.000000007Z
            time.ZonedTimestamp       |              | '2023-03-23T22:00:10Z'     | datetime | 2023-03-23T22:00:10Z
            time.IsoTimestamp         |              | '2023-03-23T22:00:10Z'     | datetime | 2023-03-23T21:00:10Z
            time.IsoDate              |              | '2023-03-23Z'              | date     | 2023-03-23
            time.MicroTime            |              | 36803000500                | string   | 10:13:23.0005
            time.MicroTime            |              | -3020399000000             | string   | -838:59:59
            time.MicroDuration        |              | 90000500000                | string   | P1DT3600.5S
            data.Bits                 | 'length':'10'| 'BQE='                     | string   | 0100000101
            data.Bits                 | 'length':'10'| 'BQE='                     | integer  | 261
            data.Json                 |              | '12'                       | json     | 12
            unknown                   |              | '0x00'                     | binary   | 0x00
            """)
    void logicalTypesAreHonoured(String name, String parameter, String stored, String type, String expected) {
        String record = wrapped(schema(name, parameter), "{'v':" + stored + "}");

        assertThat(JsonSample.of(folder, "v;" + type).zone("Europe/Berlin").rows(record + record))
                .containsExactly(expected, expected);
    }

    @Test
    void aValueThatDefiesItsSchemaMakesABadRow() {
        String file = wrapped(schema("connect.Decimal", "'scale':'2'"), "{'v':'?'}")
                + wrapped(schema("connect.Decimal", "'scale':'3'"), "{'v':'MDk='}")
                + wrapped(schema("data.VariableScaleDecimal", null), "{'v':{'scale':1}}")
                + wrapped("{'type':'string'}", "'text'");

        assertThat(JsonSample.of(folder, "v;decimal;digits=9,2").read(file).badRows())
                .map(BadRow::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("not Base64"),
                        reason -> assertThat(reason).contains("12.345", "rounded"),
                        reason -> assertThat(reason).contains("a scale and a value"),
                        reason -> assertThat(reason).contains("payload"));
    }

    @Test
    void eachRecordIsReadByItsOwnSchemaAndTombstonesArePassedOver() {
        String cents = schema("connect.Decimal", "'scale':'2'");
        String tenths = schema("connect.Decimal", "'scale':'1'");
        String value = "{'v':'MDk='}";
        String file = wrapped(cents, value)
                + wrapped(tenths, value)
                + wrapped(cents, "null")
                + wrapped("null", "null")
                + wrapped(cents, value)
                + json("{ 'payload': %s, 'schema': %s }\n".formatted(value, tenths))
                + wrapped("null", "{'v':'plain'}")
                + json("{'v':'bare'}");

        Sample.Result read = JsonSample.of(folder, "v").read(file);

        assertThat(read.rows()).containsExactly("123.45", "1234.5", "123.45", "1234.5", "plain", "bare");
        assertThat(read.lines()).containsExactly(1L, 2L, 5L, 6L, 7L, 8L);
        assertThat(read.undeclared()).isEmpty();
    }

    @Test
    void otherObjectsWithAPayloadAreNoWrappers() {
        String schema = schema("unknown", null);
        String file = wrapped(schema, "{'v':1}")
                + wrapped(schema, "{'v':2},'v':'third key'")
                + wrapped("'public'", "{'v':3}")
                + wrapped("{'id':7}", "{'v':4}")
                + json("{'payload':{'v':5}}");

        assertThat(JsonSample.of(folder, "v", "inner;integer;sourceName=/payload/v")
                        .rows(file))
                .containsExactly("1|null", "third key|2", "null|3", "null|4", "null|5");
    }
}
