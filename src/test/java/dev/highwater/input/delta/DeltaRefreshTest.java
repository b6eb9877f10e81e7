package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DeltaRefreshTest extends DeltaServiceTest {

    @Test
    void anAppendReadsOnlyItsOwnFile() throws IOException {
        assertThat(load("", file("a", "1=a", "2=b")).path("deltaVersion").longValue())
                .isZero();
        Files.delete(lake.resolve("t/a.parquet"));
        delta.add(file("b", "3=c")).commit();

        JsonNode result = refresh();

        assertThat(effect(result)).containsExactly(1, 0, 0);
        assertThat(warnings(result)).isEmpty();
        assertThat(result.path("deltaVersion").longValue()).isEqualTo(1);
        assertThat(status().path("deltaVersion").longValue()).isEqualTo(1);
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void aSkippedFileIsMissedWithoutANewCommitAndReadOnceItIsNoLongerSkipped() throws IOException {
        load("", file("a", "1=a"), file("b", "2=b"));
        api.post(table + "/skipped-files", "{relativePath: 't/b.parquet'}").expect(201);

        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 1);
        assertThat(warnings(refresh())).containsExactly("FILE_SKIPPED");

        api.delete(table + "/skipped-files?relativePath=t/b.parquet").expect(204);
        refresh();
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYLESS})
    void aVerifyDoesNotJudgeTheRowsOfFilesThatALaterCommitHasReplaced(String key) throws IOException {
        ObjectNode a = file("a", "1=a", "2=b");
        ObjectNode compacted = file("compacted", "2=b", "1=a");
        load(key, a, file("other", "3=c"));
        delta.remove(a).add(compacted).commit();
        refresh();
        delta.remove(compacted).add(file("later", "1=changed")).commit();
        sql("delete from $t where id = 3");

        assertThat(verification()).containsExactly(1, 0, 0, 2);
    }

    @Test
    void aSkipEndsWhenTheCommittedFileIsPutBack() throws IOException {
        load("", file("a", "1=a"));
        delta.add(file("b", "2=b")).commit();
        Files.writeString(lake.resolve("t/b.parquet"), "damaged");
        failure("BAD_FILE", "");
        api.post(table + "/skipped-files", "{relativePath: 't/b.parquet'}").expect(201);
        refresh();

        Files.delete(lake.resolve("t/b.parquet"));
        file("b", "2=b");

        assertThat(warnings(refresh())).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @Test
    void withoutANewCommitTheLogIsNotRead() throws IOException {
        load("", file("a", "1=a"));
        delta.add(file("b", "2=b")).commit();
        refresh();
        Files.writeString(delta.commitFile(0), "not a commit");

        assertThat(refresh().path("deltaVersion").longValue()).isEqualTo(1);

        delta.commit();
        assertThat(message(failure("BAD_FILE", ""))).startsWith("t/_delta_log: the Delta table cannot be read");
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYLESS})
    void compactionWritesNoRowAndItsFileStillTakesThemAlong(String key) throws IOException {
        ObjectNode a = file("a", "1=a", "2=b");
        ObjectNode b = file("b", "3=c");
        ObjectNode both = file("both", "3=c", "1=a", "2=b");
        load(key, a, b, file("other", "4=d"));
        List<String> before = rowVersions();

        delta.remove(a).remove(b).add(both).commit();
        assertThat(effect(refresh())).containsExactly(0, 0, 0);
        assertThat(rowVersions()).isEqualTo(before);
        assertThat(Api.texts(api.get(table + "/files").path("items"), "relativePath"))
                .containsExactly("t/both.parquet", "t/other.parquet");

        delta.remove(both).commit();
        assertThat(effect(refresh())).containsExactly(0, 0, 3);
        assertThat(rows()).containsExactly("4=d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYLESS})
    void rowsGoWithTheirFileAfterACompactionAndAFullRefresh(String key) throws IOException {
        ObjectNode a = file("a", "1=a", "2=b");
        ObjectNode b = file("b", "2=b", "1=a");
        load(key, a);
        delta.remove(a).add(b).commit();
        refresh();
        assertThat(effect(refresh(FULL))).containsExactly(0, 0, 0);

        delta.remove(b).add(file("c", "3=c")).commit();
        refresh();

        assertThat(rows()).containsExactly("3=c");
    }

    @Test
    void anUpdateWritesOnlyTheRowThatChanged() throws IOException {
        ObjectNode old = file("a", "1=a", "2=b", "3=c");
        load("", old);
        List<String> before = rowVersions();
        delta.remove(old).add(file("b", "1=a", "2=B", "3=c")).commit();

        assertThat(effect(refresh())).containsExactly(0, 1, 0);
        assertThat(rows()).containsExactly("1=a", "2=B", "3=c");
        assertThat(rowVersions()).filteredOn(before::contains).hasSize(2);
    }

    @Test
    void deletionVectorsCountPositionsAcrossRowGroups() throws IOException {
        ObjectNode whole = delta.describe(ParquetFiles.write(
                lake.resolve("t/a.parquet"),
                "optional int64 id; optional binary v (STRING);",
                options -> options.withRowGroupRowCountLimit(2),
                IntStream.range(0, 6)
                        .mapToObj(id -> ParquetFiles.row(id == 0 ? null : id, "x"))
                        .toList()));
        ObjectNode first = DeltaWriter.withoutInline(whole, 0, 3);
        load("", first);
        assertThat(rows()).containsExactly("1=x", "2=x", "4=x", "5=x");

        delta.remove(first).add(delta.without(whole, 0, 4, 5)).commit();

        assertThat(effect(refresh())).containsExactly(1, 0, 2);
        assertThat(rows()).containsExactly("1=x", "2=x", "3=x");
    }

    @Test
    void aKeyHeldTwiceFailsEveryKindOfRefresh() throws IOException {
        load("", file("a", "1=a", "2=b"));
        ObjectNode again = file("b", "2=b");
        delta.add(again).commit();

        for (String mode : List.of(
                "", FULL, "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 2}]}")) {
            assertThat(message(failure("DUPLICATE_KEYS", mode))).contains("(2)", "t/a.parquet and t/b.parquet");
        }
        delta.remove(again).add(file("c", "3=c", "3=d")).commit();
        assertThat(message(failure("DUPLICATE_KEYS", ""))).contains("(3)", "in t/c.parquet.");
        assertThat(rows()).containsExactly("1=a", "2=b");
        assertThat(status().path("deltaVersion").longValue()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "clusterBy: ['v']", "lastUpdated: null, onDuplicateKey: 'latest'"})
    void aKeyHeldTwiceFailsTheFirstLoad(String fields) throws IOException {
        delta.schema(struct(ID, V)).add(file("a", "1=a")).add(file("b", "1=b")).commit();
        define(deltaTable(fields));

        assertThat(message(failure("DUPLICATE_KEYS", ""))).contains("(1)", "t/a.parquet and t/b.parquet");
    }

    @Test
    void commitsThatWereCleanedUpAreAGap() throws IOException {
        ObjectNode a = file("a", "1=a");
        load("", a, file("b", "2=b"));
        delta.remove(a).commit();
        delta.add(file("c", "3=c")).commit();
        delta.checkpoint();
        Files.delete(delta.commitFile(0));
        Files.delete(delta.commitFile(1));

        assertThat(warnings(refresh())).containsExactly("DELTA_HISTORY_GAP");
        assertThat(rows()).containsExactly("2=b", "3=c");
        assertThat(warnings(refresh())).isEmpty();
    }

    @Test
    void aMissingCommitWithoutACheckpointFails() throws IOException {
        load("", file("a", "1=a"));
        delta.add(file("b", "2=b")).commit();
        delta.add(file("c", "3=c")).commit();
        Files.delete(delta.commitFile(1));

        failure("BAD_FILE", "");
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aTableMadeAnewIsReadAgainEvenWhereItsLogLooksTheSame() throws IOException {
        load("", file("a", "1=a", "2=b"));
        FileSystemUtils.deleteRecursively(lake.resolve("t"));
        failure("FOLDER_NOT_FOUND", "");
        beginTable();
        delta.schema(struct(ID, V)).add(file("a", "1=a", "2=c")).commit();

        JsonNode result = refresh();

        assertThat(warnings(result)).containsExactly("DELTA_HISTORY_GAP");
        assertThat(effect(result)).containsExactly(0, 1, 0);
        assertThat(rows()).containsExactly("1=a", "2=c");
    }

    @Test
    void badRowsAreQuarantinedAndGoWithTheirFile() throws IOException {
        ObjectNode untidy = file("a", "1=a", "=b");
        load("onBadRow: 'quarantine', maxBadPercent: 50", untidy);
        assertThat(Api.texts(api.get(table + "/bad-rows").path("items"), "line"))
                .containsExactly("2");

        delta.remove(untidy).add(file("b", "1=a")).commit();
        refresh();

        assertThat(api.get(table + "/bad-rows").path("items")).isEmpty();
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void anEmptiedTableIsEmptiedButAFullRefreshAsksFirst() throws IOException {
        ObjectNode a = file("a", "1=a");
        load("", a);
        delta.remove(a).commit();

        failure("EMPTY_SOURCE", FULL);
        assertThat(effect(refresh())).containsExactly(0, 0, 1);
    }

    @Test
    void editsChangeTheKeyAndTheKindOfInput() throws IOException {
        load(KEYLESS, file("a", "1=a", "2=b"));
        api.put(table, definition(deltaTable(""))).problem(409, "FULL_REFRESH_REQUIRED");
        editAndRefresh(deltaTable("filter: [{column: 'v', op: 'ne', value: 'a'}]"));
        assertThat(rows()).containsExactly("2=b");

        full("f.csv", "7,x,2024-01-01");
        editAndRefresh("name: 't'");
        assertThat(rows()).containsExactly("7=x");
        assertThat(status().has("deltaVersion")).isFalse();

        editAndRefresh(deltaTable(""));
        delta.add(file("b", "7=y")).commit();
        refresh();
        assertThat(rows()).containsExactly("1=a", "2=b", "7=y");
    }

    @Test
    void aDefinitionTakesARootAndNothingElse() {
        assertThat(api.post(source + "/tables", definition(deltaTable("input: {type: 'delta', format: 'csv'}")))
                        .problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder("input.format", "input.root");
    }

    @Test
    void aPathMayHoldAColonWhetherItIsEscapedOrNot() throws IOException {
        ObjectNode plain = file("part-10:30", "1=a").put("path", "part-10:30.parquet");
        ObjectNode inFolder = file("at=10:30 [x]/b", "2=b").put("path", "at=10:30 [x]/b.parquet");
        load("", plain, inFolder, file("at=10:45/c", "3=c").put("path", "at=10%3A45/c.parquet"));
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");

        delta.remove(plain).remove(inFolder).commit();
        refresh();

        assertThat(rows()).containsExactly("3=c");
    }
}
