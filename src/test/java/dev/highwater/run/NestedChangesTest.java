package dev.highwater.run;

import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.AvroFiles;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.ServiceTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Change logs in the formats that carry their own types. */
class NestedChangesTest extends ServiceTest {

    static Stream<Arguments> operations() {
        return Stream.of("avro", "parquet")
                .flatMap(format -> Stream.of(
                        Arguments.of(format, "u", "d"), Arguments.of(format, 1, 2), Arguments.of(format, false, true)));
    }

    @ParameterizedTest
    @MethodSource("operations")
    void anOperationIsComparedAsText(String format, Object upsert, Object delete) {
        write(
                format,
                upsert,
                row(null, row(1, "late", 0), row(3), upsert),
                row(null, row(1, "early", 0), row(1), upsert),
                row(null, row(2, "gone", 0), row(2), upsert),
                row(row(2, null, null), null, row(4), delete));
        define("""
                input: {type: 'changes', format: '%s', pattern: 't/{*}', row: 'after', deletedRow: 'before',
                        operation: {field: 'op', upsert: ['%s'], delete: ['%s']}, orderBy: [{field: '/source/lsn', type: 'integer'}]},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}], lastUpdated: null, onNewColumn: 'add'""".formatted(format, upsert, delete));

        provenRefresh("");

        assertThat(query("select concat_ws('|', id, v, visits + 1) from $t")).containsExactly("1|late|1");
    }

    private void write(String format, Object operation, List<?>... events) {
        Path file = lake.resolve("t/events");
        String type = operation instanceof String ? "string" : operation instanceof Integer ? "int" : "boolean";
        if (format.equals("avro")) {
            String value = record("Value", "ID", "'long'", "v", "['null', 'string']", "visits", "['null', 'int']");
            String schema = record(
                    "Envelope",
                    "before",
                    "['null', " + value + "]",
                    "after",
                    "['null', 'Value']",
                    "source",
                    record("Source", "lsn", "'long'"),
                    "op",
                    "'" + type + "'");
            AvroFiles.write(file, schema, (Object[]) events);
        } else {
            String value = "{ required int64 ID; optional binary v (STRING); optional int32 visits; }";
            String op =
                    Map.of("string", "binary op (STRING)", "int", "int32 op").getOrDefault(type, "boolean op");
            ParquetFiles.write(
                    file,
                    "optional group before %s optional group after %s required group source { required int64 lsn; } required %s;"
                            .formatted(value, value, op),
                    events);
        }
    }
}
