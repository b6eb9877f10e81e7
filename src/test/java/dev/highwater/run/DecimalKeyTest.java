package dev.highwater.run;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.ServiceTest;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DecimalKeyTest extends ServiceTest {

    private static final String KEYED_BY =
            "columns: [{name: 'id', type: 'decimal'%s}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]";

    @Test
    void unsignedKeysMatchTheirText() {
        Instant at = Instant.parse("2024-01-01T00:00:00Z");
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"),
                "required int64 id (INTEGER(64,false)); required binary v (STRING); required int96 ts;",
                row(1, "a", at),
                row(-2, "b", at),
                row(-1, "c", at));
        define(KEYED_BY.formatted(", precision: 20")
                + ", input: {type: 'hourly', root: 't', format: 'csv', fullFormat: 'parquet'},"
                + " distributeBy: {column: 'id', buckets: 2}");
        refresh();
        upserts("2024/03/10/05", "u.csv", "1.0,A,2024-02-01", "18446744073709551615,C,2024-02-01");
        deletes("2024/03/10/06", "d.csv", "18446744073709551614,");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 2, 1);
        assertThat(rows()).containsExactly("1=A", "18446744073709551615=C");
        assertThat(api.get(table + "/explain?key=18446744073709551614")
                        .path("state")
                        .stringValue())
                .isEqualTo("DELETED");
        assertThat(api.all(table + "/rows", 1).stream()
                        .map(each -> each.path("id").stringValue()))
                .containsExactly("1", "18446744073709551615");
    }

    @Test
    void aKeyIsExplainedHoweverItIsSpelled() {
        full("a.csv", "1.5,a,2024-01-01", "20,b,never");
        define(KEYED_BY.formatted(", precision: 9, scale: 2") + ", onBadRow: 'quarantine', maxBadPercent: 50");
        refresh();

        assertThat(api.get(table + "/explain?key=1.500").path("state").stringValue())
                .isEqualTo("PRESENT");
        assertThat(api.get(table + "/explain?key=1.501").path("state").stringValue())
                .isEqualTo("UNKNOWN");
        assertThat(api.get(table + "/explain?key=20.0").at("/badRow/line").intValue())
                .isEqualTo(3);
    }

    @Test
    void aDecimalWithoutAPrecisionIsNoKey() {
        assertThat(api.post(source + "/tables", definition(KEYED_BY.formatted("")))
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("primaryKey");
    }
}
