package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class IcebergRefreshTest extends IcebergByFolderTest {

    private static final List<String> ID = List.of("id");

    @Test
    void aTableWithoutASnapshotIsEmptyAndAnAppendReadsOnlyItsOwnFile() throws IOException {
        create(options -> options);
        assertThat(load("").has("icebergSnapshot")).isFalse();
        DataFile first = append("1=a", "2=b");
        refresh();
        Files.delete(iceberg.pathOf(first.location()));
        append("3=c");

        JsonNode result = refresh();

        assertThat(effect(result)).containsExactly(1, 0, 0);
        assertThat(warnings(result)).isEmpty();
        assertThat(List.of(result, status()))
                .allMatch(shown -> shown.path("icebergSnapshot").stringValue().equals("" + iceberg.snapshotId()));
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void withoutANewCommitNoManifestIsRead() throws IOException {
        create(options -> options);
        append("1=a");
        load("");
        Files.delete(iceberg.pathOf(iceberg.table().currentSnapshot().manifestListLocation()));

        assertThat(refresh().path("icebergSnapshot").stringValue()).isEqualTo("" + iceberg.snapshotId());
    }

    @ParameterizedTest
    @CsvSource({"2, PARQUET, '', 1, 1, 2", "3, AVRO, " + KEYLESS + ", 2, 0, 3"})
    void mergeOnReadReadsOnlyTheRowsThatComeAndGo(
            int version, FileFormat format, String key, int inserted, int updated, int deleted) {
        create(options -> options.version(version).format(format));
        append("1=a", "2=b", "3=c", "4=d", "5=e", "6=f");
        iceberg.deleteByPosition(row -> row.get(0).equals(1L));
        load(key);
        iceberg.deleteByPosition(row -> row.get(0).equals(2L));
        iceberg.deleteByEquality(ID, records("1=", "3="));
        iceberg.upsert(ID, records("4=D", "7=g"));

        JsonNode result = provenRefresh("");

        assertThat(effect(result)).containsExactly(inserted, updated, deleted);
        assertThat(result.path("rowsRead").intValue()).isEqualTo(3 + 2);
        assertThat(rows()).containsExactly("4=D", "5=e", "6=f", "7=g");
        assertThat(api.get(table + "/files").path("items").findValuesAsString("rowCount"))
                .containsExactly("2", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYLESS})
    void rowsThatACompactionHasMovedAreTakenBackOneByOne(String key) {
        create(options -> options);
        append("1=a", "2=b");
        append(key.isEmpty() ? "3=b" : "2=b", "4=d");
        load(key);
        iceberg.compact();
        assertThat(effect(refresh())).containsExactly(0, 0, 0);
        int[] seen = {0};
        iceberg.deleteByPosition(row -> row.get(1).equals("b") && seen[0]++ == 0);

        JsonNode result = provenRefresh("");

        assertThat(result.path("rowsRead").intValue()).isOne();
        assertThat(query("select v from $t")).containsExactlyInAnyOrder("a", "b", "d");
    }

    @Test
    void rowsAreTakenBackFromAnyPageAndRowGroupWithTheirOwnValues() {
        create(options -> options.property(TableProperties.PARQUET_PAGE_ROW_LIMIT, "700")
                .property(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "30000"));
        iceberg.append(LongStream.range(0, 6000)
                .mapToObj(id -> iceberg.row(id, id % 3 == 0 ? null : "v" + id))
                .toList());
        load("filter: [{column: 'v', op: 'notNull'}]");
        List<Long> gone = List.of(0L, 1L, 255L, 256L, 257L, 699L, 700L, 1402L, 4999L, 5999L);
        iceberg.deleteByPosition(row -> gone.contains(row.get(0, Long.class)));

        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 7);
    }

    @Test
    void deletesThatAreOnlyRewrittenReadNoRow() {
        create(options -> options);
        append("1=a", "2=b", "3=c");
        iceberg.deleteByEquality(ID, records("2="));
        load("");
        iceberg.rewriteDeletes(DeleteGranularity.PARTITION);

        assertThat(provenRefresh("").path("rowsRead").intValue()).isZero();
        assertThat(rows()).containsExactly("1=a", "3=c");
    }

    @Test
    void rowsComeBackWhenACommitRemovesTheirDeletes() {
        create(options -> options);
        append("1=a", "2=b");
        iceberg.deleteByPosition(row -> row.get(0).equals(2L));
        load("");
        DeleteFile deletes = iceberg.files().get(0).deletes().get(0);
        iceberg.table().newRowDelta().removeDeletes(deletes).commit();

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
        assertThat(api.get(table + "/files").path("items").findValuesAsString("rowCount"))
                .containsExactly("2");
    }

    @Test
    void aDeletedRowLeavesQuarantineThoughPostgresWouldRefuseItsKey() {
        create(options -> options);
        append("1=a", "2=nul\0", "3=nul");
        load("onBadRow: 'quarantine', maxBadPercent: 100");
        assertThat(api.get(table + "/bad-rows").path("items")).hasSize(1);
        iceberg.deleteByEquality(List.of("v"), records("=nul\0"));

        refresh();

        assertThat(api.get(table + "/bad-rows").path("items")).isEmpty();
        assertThat(rows()).containsExactly("1=a", "3=nul");
    }

    @Test
    void deletesDoNotRaiseAFilesShareOfBadRows() {
        create(options -> options.format(FileFormat.AVRO));
        append("=bad", "2=b", "3=c", "4=d");
        load("onBadRow: 'quarantine', maxBadPercent: 30");
        iceberg.deleteByEquality(ID, records("2=", "3="));

        assertThat(effect(refresh())).containsExactly(0, 0, 2);
    }

    @Test
    void aRowIsDeletedThoughAnEditHasChangedHowItIsRead() {
        String columns = "primaryKey: ['v'], columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'date'%s}]";
        create(options -> options);
        append("1=2024-02-13", "2=2024-02-01");
        load(columns.formatted(""));
        api.put(table, definition(BY_FOLDER + ", " + columns.formatted(", datePattern: 'yyyy-dd-MM'")))
                .expect(200);
        iceberg.deleteByEquality(ID, records("1="));

        provenRefresh("");

        assertThat(rows()).containsExactly("2=2024-01-02");
    }

    @Test
    void equalityDeletesTellNullFromEmptyAndOutliveTheirColumn() {
        create(options -> options);
        iceberg.append(iceberg.row(1L, ""), iceberg.row(2L, null), iceberg.row(3L, "c"));
        iceberg.deleteByEquality(List.of("v"), List.of(iceberg.row()));
        iceberg.table().updateSchema().deleteColumn("v").commit();

        load("columns: [{name: 'id', type: 'integer'}]");

        assertThat(query("select id from $t order by id")).containsExactly("1", "3");
    }

    @Test
    void aDeleteFileOfSeveralSlicesIsAppliedWhole() {
        create(options -> options.property(TableProperties.DELETE_PARQUET_ROW_GROUP_SIZE_BYTES, "100000"));
        append("0=a", "1=b", "131071=c", "262142=d", "262144=e", "299998=f");
        iceberg.deleteByEquality(
                ID,
                LongStream.range(0, 150_000).mapToObj(n -> iceberg.row(2 * n)).toList());

        load("");

        assertThat(rows()).containsExactly("1=b", "131071=c");
    }

    @Test
    void aRollbackBringsRowsBackWithoutAWarningAndAnExpiryWithOne() {
        create(options -> options.version(3));
        append("1=a", "2=b");
        long first = iceberg.snapshotId();
        iceberg.upsert(ID, records("2=B", "3=c"));
        load("");
        iceberg.rollBackTo(first);
        assertThat(warnings(provenRefresh(""))).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b");
        iceberg.deleteByPosition(row -> row.get(0).equals(1L));
        iceberg.expire();

        assertThat(warnings(provenRefresh(""))).containsExactly("ICEBERG_HISTORY_GAP");
        assertThat(rows()).containsExactly("2=b");
        assertThat(warnings(refresh())).isEmpty();
    }

    @Test
    void aTableThatIsMadeAnewIsReconciled() {
        create(options -> options);
        append("1=a", "2=b");
        load("");
        iceberg = iceberg.recreate();
        append("2=b", "3=c");

        JsonNode result = refresh();

        assertThat(effect(result)).containsExactly(1, 0, 1);
        assertThat(Api.texts(result.path("warnings"), "message"))
                .singleElement()
                .asString()
                .contains("made anew");
    }
}
