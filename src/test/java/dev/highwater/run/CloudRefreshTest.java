package dev.highwater.run;

import static dev.highwater.testing.StorageProxy.error;
import static dev.highwater.testing.StorageProxy.hangUp;
import static dev.highwater.testing.StorageProxy.passOn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.AzureLake;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.Emulator;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.MockCatalog;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.S3Lake;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.TestLake;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Whole refreshes from each kind of object store, through a proxy that notes the requests. */
@Tag("external")
@ParameterizedClass
@ValueSource(strings = {"adls", "azureBlob", "s3"})
class CloudRefreshTest extends ServiceTest {

    private final StorageProxy proxy = new StorageProxy(hangUp());

    @Parameter
    String type;

    private TestLake cloud;
    private Emulator emulator;

    @BeforeEach
    void moveToTheCloud() {
        emulator = type.equals("s3") ? Emulator.S3 : Emulator.AZURE;
        cloud = switch (type) {
            case "adls" -> AzureLake.adls();
            case "azureBlob" -> AzureLake.blob();
            default -> new S3Lake();
        };
        proxy.fromNowOn(passOn(emulator));
        putSource("");
    }

    @AfterEach
    void closeProxy() throws IOException {
        proxy.close();
    }

    @Test
    void anHourlyTableFollowsItsLake() {
        define("");
        failure("FOLDER_NOT_FOUND", "");
        cloud.put("t/FullData/part 1+.csv", "id,v,ts\n1,a,\n2,b,\n3,c,\n");
        cloud.put("t/FullData/_SUCCESS", "");
        change("2024/03/10/06", "1,a2,2024-03-10T06:30:00");
        change("2024/03/10/08", "4,d,2024-03-10T08:10:00");
        cloud.put("t/IncrementalData/2024/03/10/07/deletes/d.csv", "id\n2\n");

        assertThat(warnings(refresh())).isEmpty();
        assertThat(rows()).containsExactly("1=a2", "3=c");

        proxy.takeRequests();
        assertThat(effect(refresh())).containsExactly(0, 0, 0);
        assertThat(proxy.takeRequests()).as("no file is opened").allMatch(StorageProxy.Request::isListing);

        clock.set("2024-03-10T09:05:00Z");
        change("2024/03/10/06", "3,c2,2024-03-10T06:30:00");
        cloud.put("t/IncrementalData/2024/3/1/0/Upserts/u.csv", "id,v,ts\n");
        assertThat(warnings(refresh())).containsExactly("FILE_IGNORED");
        assertThat(rows()).as("the ended hour and the rewritten one").containsExactly("1=a", "3=c2", "4=d");

        refresh("mode: 'full', tables: ['t'], processIncrementalFrom: '2024-03-10T08:00:00Z'");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");
    }

    @Test
    void aLakeThatWasCopiedFromAFolderIsUnchanged() throws IOException {
        api.put(source, sourceDefinition("")).expect(200);
        full("a.csv", "1,a,");
        upserts("2024/03/10/06", "u.csv", "2,b,2024-03-10");
        define("");
        refresh();

        upload();
        putSource("");
        JsonNode result = provenRefresh("");

        assertThat(result.path("filesRead").intValue()).isZero();
        assertThat(warnings(result)).isEmpty();
    }

    @Test
    void aScheduledRefreshListsOnlyItsLookback() {
        cloud.makeFolder("t/FullData");
        List<String> hours = List.of(
                "2023/05/01/00",
                "2024/02/01/00",
                "2024/03/01/00",
                "2024/03/09/21",
                "2024/03/09/23",
                "2024/03/10/01",
                "2024/03/10/02");
        hours.forEach(hour -> change(hour, hours.indexOf(hour) + ",v,2024-01-01T00:00:00"));
        putSource("schedule: {lookback: 'PT10H'}");
        define("");
        awaitRest();

        List<StorageProxy.Request> first = proxy.takeRequests();
        assertThat(first)
                .filteredOn(request -> request.header("If-Match") != null)
                .hasSameSizeAs(hours);
        assertThat(first)
                .filteredOn(request -> request.line().contains("IncrementalData"))
                .hasSize(hours.size() + 1);

        clock.set("2024-03-10T09:05:00Z");
        Waiting.until(() -> status().path("processedUntil").stringValue(), "2024-03-10T09:00:00Z"::equals);

        assertThat(proxy.takeRequests())
                .filteredOn(request -> request.line().contains("IncrementalData"))
                .extracting(request -> request.parameter("prefix").replaceFirst(".*IncrementalData", "")
                        + (request.parameter("delimiter") == null ? "**" : ""))
                .containsExactly("/", "/2024/", "/2024/03/", "/2024/03/09/", "/2024/03/09/23/**", "/2024/03/10/**");
    }

    @Test
    void aFileSetListsItsPartitionsTogether() {
        IntStream.range(0, 6).forEach(day -> cloud.put("t/day=" + day + "/f.csv", "id,v,ts\n" + day + ",v,\n"));
        define(
                "input: {type: 'fileset', pattern: 't/day={*}/{*}.csv', format: 'csv'}, primaryKey: null, lastUpdated: null");

        refresh();

        assertThat(rows()).hasSize(6);
        assertThat(proxy.takeRequests())
                .filteredOn(StorageProxy.Request::isListing)
                .hasSize(2);
    }

    @Test
    void ofAParquetFileOnlyTheDeclaredColumnsAreFetched() throws IOException {
        Random random = new Random(1);
        List<List<Object>> values = IntStream.range(0, 2000)
                .mapToObj(id -> ParquetFiles.row(id, "v", new BigInteger(8000, random).toByteArray()))
                .toList();
        Path file = ParquetFiles.write(
                lake.resolve("f.parquet"),
                "required int64 id; required binary v (STRING); required binary wide;",
                UnaryOperator.identity(),
                values);
        cloud.put("t/f.parquet", Files.readAllBytes(file));
        define(
                "input: {type: 'fileset', pattern: 't/{*}.parquet', format: 'parquet'}, primaryKey: null, lastUpdated: null,"
                        + " columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]");

        refresh();

        assertThat(rows()).hasSize(2000);
        long fetched = proxy.takeRequests().stream()
                .filter(request -> !request.isListing())
                .map(request -> request.header("(?:x-ms-)?range").split("[=-]", -1))
                .mapToLong(range -> Long.parseLong(range[2]) - Long.parseLong(range[1]) + 1)
                .sum();
        assertThat(fetched).isBetween(1L, Files.size(file) / 10);
    }

    @Test
    void aFileThatIsReplacedAfterTheListingIsReadAgain() {
        cloud.put("t/FullData/f.csv", "id,v,ts\n1,old,\n");
        define("");
        proxy.fromNowOn((request, client) -> {
            if (!request.isListing()) {
                proxy.fromNowOn(passOn(emulator));
                cloud.put("t/FullData/f.csv", "id,v,ts\n1,new,\n");
            }
            passOn(emulator).apply(request, client);
        });

        refresh();

        assertThat(rows()).containsExactly("1=new");
    }

    @Test
    void aListingThatFailsRemovesNoRow() {
        cloud.put("t/f.csv", "id,v,ts\n1,a,\n");
        define(
                "input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv', onRemoved: 'delete'}, primaryKey: null, lastUpdated: null");
        refresh();

        proxy.fromNowOn(error(503, "ServerBusy"));

        assertThat(failure("STORAGE_ERROR", "").path("retryable").booleanValue())
                .isTrue();
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aDeltaTableAndAFileSetAreDiscoveredPreviewedAndFollowed() throws IOException {
        DeltaWriter delta = new DeltaWriter(lake.resolve("t")).features("deletionVectors");
        ObjectNode data = delta.describe(ParquetFiles.write(
                lake.resolve("t/part 1+.parquet"),
                "optional int64 id; optional binary v (STRING);",
                ParquetFiles.row(1, "a"),
                ParquetFiles.row(2, "b")));
        delta.schema(DeltaWriter.struct(DeltaWriter.field("id", "long"), DeltaWriter.field("v", "string")))
                .add(data)
                .commit();
        delta.checkpoint();
        write("u/day=2024-03-01/a.csv", "id;v", "7;g");
        upload();

        JsonNode found = api.post(source + "/discover", "{}").expect(200).path("tables");

        assertThat(found)
                .extracting(proposal -> proposal.at("/input/type").stringValue())
                .containsExactlyInAnyOrder("delta", "fileset");
        for (JsonNode proposal : found) {
            assertThat(api.post(source + "/preview", proposal).expect(200).path("rows"))
                    .isNotEmpty();
            api.post(source + "/tables", proposal).expect(201);
        }
        assertThat(Api.texts(api.awaitEnd(start("")).path("tables"), "inserted"))
                .containsExactly("2", "1");

        assertThat(api.post(source + "/discover", "{path: 't/part 1+.parquet'}")
                        .expect(200)
                        .at("/tables/0/input/root")
                        .stringValue())
                .as("a file of the Delta table")
                .isEqualTo("t");

        delta.remove(data).add(delta.without(data, 0)).commit();
        upload();

        assertThat(refresh("tables: ['t']").path("deltaVersion").intValue()).isOne();
        assertThat(rows()).containsExactly("2=b");
    }

    @Test
    void anIcebergTableIsDiscoveredAndFollowedThroughDeletesOfEachKind() throws IOException {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t"))
                .location("s3://lake/warehouse/t")
                .partitionedBy(spec -> spec.identity("v"))
                .create(IcebergWriter.ID_V_TS);
        iceberg.append(
                LongStream.range(0, 5).mapToObj(id -> iceberg.row(id, "é +%")).toList());
        iceberg.deleteByPosition(row -> row.getField("id").equals(0L));
        upload();
        JsonNode proposal = api.post(source + "/discover", "{}").expect(200).at("/tables/0");
        assertThat(proposal.at("/input/type").stringValue()).isEqualTo("iceberg");
        api.post(source + "/tables", proposal).expect(201);
        assertThat(effect(refresh())).containsExactly(4, 0, 0);

        iceberg.deleteByEquality(List.of("id"), List.of(iceberg.row(1L)));
        iceberg.table()
                .updateProperties()
                .set("format-version", "3")
                .set("write.format.default", "avro")
                .commit();
        iceberg.deleteByPosition(row -> row.getField("id").equals(2L));
        iceberg.upsert(List.of("id"), List.of(iceberg.row(5L, "new"), iceberg.row(5L, "new")));
        upload();

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 2);
        assertThat(rows()).containsExactly("3=é +%", "4=é +%", "5=new");

        proxy.takeRequests();
        assertThat(effect(refresh())).containsExactly(0, 0, 0);
        assertThat(proxy.takeRequests())
                .as("no manifest or data file is opened")
                .noneMatch(request -> request.line().matches(".*[.](avro|parquet|puffin).*"));
    }

    @Test
    void anIcebergTableIsFollowedByItsName() throws IOException {
        JsonNode storage = proxy.inFrontOf(cloud);
        String top = type.equals("s3")
                ? "s3a://" + storage.path("bucket").stringValue()
                : "abfs://%s@%s"
                        .formatted(
                                storage.path("container").stringValue(),
                                URI.create(storage.path("endpoint").stringValue())
                                        .getAuthority());
        IcebergWriter writer = IcebergWriter.in(lake.resolve("wh/t"))
                .location(top + "/" + storage.path("path").stringValue() + "/wh/t")
                .withoutHint()
                .create(MockCatalog.SCHEMA);
        try (MockCatalog catalog = new MockCatalog()) {
            catalog.put("shop.t", writer);
            putSource(catalog.definition(""));
            writer.append(writer.row(1, "a"), writer.row(2, "b"));
            upload();
            JsonNode proposed = api.post(source + "/discover", "{}").expect(200).at("/tables/0");
            assertThat(proposed.at("/input/namespace").stringValue()).isEqualTo("shop");
            api.post(source + "/tables", proposed).expect(201);
            refresh();

            writer.upsert(List.of("id"), List.of(writer.row(2, "B")));
            upload();
            refresh();
            assertThat(rows()).containsExactly("1=a", "2=B");

            catalog.put("shop.t", top + "/beside/t", top + "/beside/t/metadata/1.metadata.json");
            proxy.takeRequests();
            failure("PATH_NOT_ALLOWED", "");
            assertThat(proxy.takeRequests()).isEmpty();
        }
    }

    /** Copies what has been written to the test's folder into the store. */
    private void upload() throws IOException {
        try (Stream<Path> files = Files.walk(lake)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                cloud.put(lake.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
    }

    @Test
    void aDiscoveryThatLosesTheStorageFailsAndIsNotJustShorter() {
        cloud.put("t/f.csv", "id,v,ts\n1,a,\n");
        proxy.fromNowOn((request, client) ->
                (request.isListing() ? passOn(emulator) : error(503, "ServerBusy")).apply(request, client));

        api.post(source + "/discover", "{}").problem(503, "STORAGE_ERROR");
    }

    private void putSource(String fields) {
        ObjectNode definition = sourceDefinition(fields);
        api.put(source, definition.set("storage", proxy.inFrontOf(cloud))).expect(200);
    }

    private void change(String hour, String row) {
        cloud.put("t/IncrementalData/" + hour + "/Upserts/u.csv", "id,v,ts\n" + row + "\n");
    }

    private void awaitRest() {
        Waiting.until(() -> status().path("status").stringValue(), "SUCCEEDED"::equals);
    }
}
