package dev.highwater.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Input;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The partition values and statistics that other writers have given their tables. */
@EnabledIfSystemProperty(named = "highwater.publicData", matches = ".+")
class PublicStatisticsTest {

    @ParameterizedTest
    @CsvSource({
        "delta, cdf-table, id",
        "delta, checkpoint-cdf-table, name",
        "delta, delta-0.8.0-null-partition, k",
        "delta, delta-0.8.0-special-partition, x",
        "delta, table-with-dv-small, value",
        "iceberg, add_columns_with_defaults, col_integer",
        "iceberg, equality_deletes, id",
        "iceberg, hive_partitioned_table, event_type",
        "iceberg, partition_integer, partition_col",
        "iceberg, uuid, uuid"
    })
    void noFileWithAMatchingRowIsRuledOut(String format, String name, String rulesSomeOut) {
        Path table = Path.of(System.getProperty("highwater.publicData"), format, name)
                .toAbsolutePath();
        Input input = format.equals("delta") ? new Input.Delta(name) : new Input.IcebergByFolder(name);

        assertThat(new Pruning(TypedReading.storageOf(table), input).checkThatNoMatchingRowIsRuledOut())
                .contains(rulesSomeOut);
    }
}
