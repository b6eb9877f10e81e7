package dev.highwater.input.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class IcebergRefusalTest extends IcebergByFolderTest {

    private static final int SYNC_BYTES = 16;

    @Test
    void anAddressOutsideTheLocationIsNeverRead() throws IOException {
        create(options -> options);
        DataFile own = append("1=a");
        load("");
        long good = iceberg.snapshotId();
        Path neighbour = Files.copy(iceberg.pathOf(own.location()), lake.resolve("neighbour.parquet"));

        for (String address : List.of(
                neighbour.toString(),
                "file://" + neighbour,
                LOCATION + "/../neighbour.parquet",
                LOCATION + "2/neighbour.parquet",
                "https://user:secret@lake/warehouse/t/neighbour.parquet?token=secret")) {
            commit(copyOf(own).withPath(address).withFormat(FileFormat.PARQUET));
            assertThat(failing("PATH_NOT_ALLOWED"))
                    .contains("neighbour.parquet")
                    .doesNotContain("secret");
            iceberg.rollBackTo(good);
        }

        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void soIsAManifestListOutsideIt() throws IOException {
        create(options -> options);
        append("1=a");
        editMetadata(json -> json.replace(LOCATION + "/metadata/snap-", "s3://other/warehouse/t/metadata/snap-"));
        follow("");

        assertThat(failing("PATH_NOT_ALLOWED")).contains("snap-");
    }

    @Test
    void anotherSchemeOrSpellingOfTheLocationIsTheSamePlace() {
        create(options -> options);
        DataFile file = iceberg.write(records("1=a")).get(0);
        commit(copyOf(file).withPath(file.location().replace("s3://lake/", "s3a://lake//./")));

        load("");

        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void whatIsNotSupportedIsRefusedByName() throws IOException {
        create(options -> options);
        DataFile own = append("1=a");
        long good = iceberg.snapshotId();
        follow("");

        commit(copyOf(own).withPath(LOCATION + "/data/a.orc").withFormat(FileFormat.ORC));
        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("ORC");
        JsonNode found = api.post(source + "/discover", "{path: ''}").expect(200);
        assertThat(found.path("tables")).isEmpty();
        assertThat(Api.texts(found.path("notes"), "message"))
                .singleElement()
                .asString()
                .contains("ORC");

        iceberg.rollBackTo(good);
        commit(copyOf(own).withPath(LOCATION + "/data/b.parquet").withEncryptionKeyMetadata(ByteBuffer.allocate(4)));
        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("encryption");

        editMetadata(json -> json.replace("\"string\"", "\"tensor\""));
        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("the type 'tensor'");

        editMetadata(json -> json.replace("\"format-version\":2", "\"format-version\":9"));
        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("format version 9");
    }

    @Test
    void aPartitionByFixedBytesIsRefusedByName() {
        create(
                new Schema(optional(1, "id", Types.LongType.get()), optional(2, "v", Types.FixedType.ofLength(2))),
                options -> options.partitionedBy(spec -> spec.identity("v")));
        iceberg.append(iceberg.row(1L, new byte[] {1, 2}));
        follow("");

        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("fixed");
    }

    @Test
    void moreDeleteFilesThanTheHeapCanPairAreRefusedBeforeAnyIsOpened() {
        create(options -> options);
        RowDelta data = iceberg.table().newRowDelta();
        RowDelta deletes = iceberg.table().newRowDelta();
        for (int n = 0; n <= Math.sqrt((double) ScanPlanner.MAX_PAIRS); n++) {
            data.addRows(DataFiles.builder(iceberg.table().spec())
                    .withPath(LOCATION + "/data/" + n + ".parquet")
                    .withFileSizeInBytes(1)
                    .withRecordCount(1)
                    .build());
            deletes.addDeletes(FileMetadata.deleteFileBuilder(iceberg.table().spec())
                    .ofPositionDeletes()
                    .withPath(LOCATION + "/data/deletes-" + n + ".parquet")
                    .withFileSizeInBytes(1)
                    .withRecordCount(1)
                    .build());
        }
        data.commit();
        deletes.commit();
        follow("");

        assertThat(failing("LIMIT_EXCEEDED")).contains("Compact the table");
    }

    @Test
    void aFileThatIsListedTwiceIsRefused() {
        create(options -> options);
        commit(copyOf(append("1=a")));
        follow(KEYLESS);

        assertThat(failing("BAD_FILE")).contains("twice");
    }

    /** The Avro library takes each of these cuts for the end of the file. */
    @Test
    void aCutOffFileNeverPassesForFewerRows() throws IOException {
        create(options -> options.format(FileFormat.AVRO));
        DataFile data = append("1=a", "2=b");
        iceberg.deleteByEquality(List.of("id"), records("2="));
        follow("");
        List<String> addresses = List.of(
                iceberg.table().currentSnapshot().manifestListLocation(),
                iceberg.table()
                        .currentSnapshot()
                        .dataManifests(iceberg.table().io())
                        .get(0)
                        .path(),
                iceberg.table()
                        .currentSnapshot()
                        .deleteManifests(iceberg.table().io())
                        .get(0)
                        .path(),
                iceberg.files().get(0).deletes().get(0).location(),
                data.location());

        for (String address : addresses) {
            Path file = iceberg.pathOf(address);
            byte[] whole = Files.readAllBytes(file);
            for (int length : new int[] {endOfHeader(whole), whole.length - SYNC_BYTES - 1}) {
                Files.write(file, Arrays.copyOf(whole, length));
                failing("BAD_FILE");
            }
            Files.write(file, whole);
        }

        refresh();
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aDamagedDeletionVectorFailsUntilItIsPutBack() throws IOException {
        create(options -> options.version(3));
        append("1=a", "2=b");
        load("");
        iceberg.deleteByPosition(row -> row.get(0).equals(2L));
        DeleteFile vector = iceberg.files().get(0).deletes().get(0);
        Path file = iceberg.pathOf(vector.location());
        byte[] whole = Files.readAllBytes(file);
        byte[] flipped = whole.clone();
        flipped[(int) (vector.contentOffset() + vector.contentSizeInBytes()) - 6] ^= 1;

        Files.write(file, flipped);
        assertThat(failing("BAD_FILE")).contains("checksum");
        Files.write(file, Arrays.copyOf(whole, 10));
        assertThat(failing("BAD_FILE")).contains("outside the file");
        api.post(table + "/skipped-files", "{relativePath: '%s'}".formatted(lake.relativize(file)))
                .expect(400);
        Files.write(file, whole);

        assertThat(effect(refresh())).containsExactly(0, 0, 1);
    }

    @Test
    void aParquetFileWithOtherRowsThanWereCommittedIsRefused() {
        create(options -> options);
        commit(copyOf(iceberg.write(records("1=a")).get(0)).withRecordCount(2));
        follow("");

        assertThat(failing("BAD_FILE")).contains("it has 1 records, but its table's metadata says 2");
    }

    private DataFiles.Builder copyOf(DataFile file) {
        return DataFiles.builder(iceberg.table().spec()).copy(file);
    }

    private void commit(DataFiles.Builder file) {
        iceberg.table().newFastAppend().appendFile(file.build()).commit();
    }

    private void editMetadata(UnaryOperator<String> edit) throws IOException {
        Path file = iceberg.pathOf(iceberg.metadataLocation());
        Files.writeString(file, edit.apply(Files.readString(file)));
    }

    /** The marker that ends the file also ends its header. */
    private static int endOfHeader(byte[] avro) {
        int at = 0;
        while (!Arrays.equals(avro, at, at + SYNC_BYTES, avro, avro.length - SYNC_BYTES, avro.length)) {
            at++;
        }
        return at + SYNC_BYTES;
    }
}
