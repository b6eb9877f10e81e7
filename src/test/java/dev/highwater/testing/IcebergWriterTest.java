package dev.highwater.testing;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other tests take the writer's reading for the truth, and would not notice a change that it failed to make. */
class IcebergWriterTest {

    private static final List<String> ID = List.of("id");
    private static final Schema SCHEMA =
            new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "v", Types.StringType.get()));

    @TempDir
    Path folder;

    private IcebergWriter iceberg;

    @ParameterizedTest
    @CsvSource({"2, AVRO", "3, PARQUET"})
    void eachChangeShowsInIcebergsReading(int version, FileFormat format) {
        iceberg = IcebergWriter.in(folder.resolve("t"))
                .version(version)
                .format(format)
                .location("s3://lake/warehouse/t")
                .partitionedBy(spec -> spec.truncate("v", 1))
                .create(SCHEMA);
        iceberg.append(iceberg.row(1, "a"), iceberg.row(2, "a"), iceberg.row(3, "a"), iceberg.row(4, "b"));
        long first = iceberg.snapshotId();
        iceberg.deleteByPosition(row -> row.get(0).equals(1));
        iceberg.mergeOnRead(DeleteGranularity.PARTITION, row -> row.get(0).equals(2), row -> row.copy("v", "b"));
        expect("2=b", "3=a", "4=b");

        iceberg.upsert(ID, List.of(iceberg.row(3, "a1"), iceberg.row(3, "a2"), iceberg.row(5, "c")));
        iceberg.deleteByEqualityInPartitions(ID, List.of(iceberg.row(4, "a"), iceberg.row(5, "c")));
        expect("2=b", "3=a2", "4=b");

        RewriteFiles compaction = iceberg.compaction(iceberg.files());
        iceberg.deleteByEquality(ID, List.of(iceberg.row(4)));
        compaction.commit();
        iceberg.rewriteDeletes(DeleteGranularity.FILE);
        iceberg.copyOnWrite(row -> row.get(0).equals(3), row -> row.copy("v", "d"));
        expect("2=b", "3=d");

        iceberg.rollBackTo(first);
        expect("1=a", "2=a", "3=a", "4=b");
        iceberg.overwrite(List.of(iceberg.row(6, "e")));
        iceberg.expire();
        expect("6=e");
        assertThat(iceberg.table().snapshots()).hasSize(1);

        iceberg = iceberg.recreate();
        expect();
        assertThat(iceberg.pathOf(iceberg.metadataLocation())).isEqualTo(folder.resolve("t/metadata/v1.metadata.json"));
    }

    private void expect(String... rows) {
        assertThat(iceberg.rows().stream().map(row -> row.get(0) + "=" + row.get(1)))
                .containsExactlyInAnyOrder(rows);
    }
}
