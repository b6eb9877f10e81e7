package dev.highwater.load.spark;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import dev.highwater.format.value.Literals;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.PlannedFile;
import dev.highwater.load.Tally;
import dev.highwater.load.spark.bridge.Isolation;
import dev.highwater.model.Condition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Hmac;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.KeyHasher;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Identity;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Location;
import dev.highwater.storage.StorageAccess;
import dev.highwater.store.copy.Destination;
import dev.highwater.store.copy.Receipts;
import dev.highwater.testing.AvroFiles;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Tasks as an executor runs them, out of the job's jar and in a class loader of their own. */
class TaskRunnerTest {

    private static final TestDatabase DATABASE = TestDatabase.create();
    private static final JdbcClient JDBC = JdbcClient.create(DATABASE.dataSource());
    private static final JobJar JAR = new JobJar();
    private static final HashSecret SECRET = () -> new Hmac("a hidden secret".getBytes(UTF_8));

    private static Isolation executor;

    @TempDir
    private Path lake;

    private StorageAccess storage;
    private String url = DATABASE.url();
    private List<PlannedFile> files;

    @BeforeAll
    static void startExecutor(@TempDir Path scratch) throws IOException {
        executor = new Isolation(JAR.path(), scratch);
        JDBC.sql("""
                create schema highwater_data;
                create table t (id bigint, _hw_row bigint, _hw_file integer, _hw_nanos smallint);
                create table bad (file_id integer, line bigint, column_name text, reason text, raw text, key_digest uuid)""").update();
    }

    @AfterAll
    static void removeJar() throws IOException {
        JAR.close();
    }

    @BeforeEach
    void writeFile() throws IOException {
        JDBC.sql("truncate t, bad").update();
        Files.writeString(lake.resolve("f.csv"), "id,more\n1,\nx,\n2,\n");
        storage = new StorageAccess(Loads.within(lake), new Location.Folder(lake), "");
        files = List.of(Loads.planned(storage.open().stat("f.csv").orElseThrow()));
    }

    @Test
    void aTaskThatCommittedAndWasNotHeardOfAddsNothingWhenItRunsAgain() throws ReflectiveOperationException {
        Assignment task = assignment(Loads.DESTINATION, List.of());

        TaskResult first = run(task, "one");
        TaskResult again = run(task, "two");

        assertThat(again).isEqualTo(first);
        assertThat(first.cpuSeconds()).isPositive();
        assertThat(first.filesOrThrow().get(0).undeclaredColumns()).containsExactly("more");
        assertThat(JDBC.sql("select id from t union all select -line from bad")
                        .query(Long.class)
                        .list())
                .containsExactlyInAnyOrder(1L, 2L, -3L);
    }

    @Test
    void anExecutorPassesOverErasedKeys() throws ReflectiveOperationException {
        TableSpec table = Loads.spec("""
                {name: 't', input: {type: 'snapshots', format: 'csv', pattern: '{*}'}, columns: [{name: 'id', type: 'integer'}],
                 primaryKey: ['id'], onBadRow: 'quarantine', maxBadPercent: 50}""");
        KeyHasher hasher = KeyHasher.derivedFrom(new Hmac("a secret".getBytes(UTF_8)));
        KeyDigest key = new KeyDigest();
        key.add(Literals.operand(table.column("id"), "1"), 0);

        run(
                        assignment(
                                new Destination(table, "t", false, "bad"),
                                List.of(),
                                ErasedKeys.of(hasher, hasher.hash(key.value()))),
                        "one")
                .filesOrThrow();

        assertThat(JDBC.sql("select id from t").query(Long.class).list()).containsExactly(2L);
    }

    @Test
    void anExecutorChecksTheClearTextAndHashesWithTheServicesSecret() throws ReflectiveOperationException {
        TableSpec table = Loads.spec("""
        {name: 't', input: {type: 'fileset', format: 'csv', pattern: '{*}'}, columns: [{name: 'id', type: 'string', transforms: ['hash']}],
         checks: [{name: 'one', column: 'id', op: 'matches', value: '[01]'}], onBadRow: 'quarantine', maxBadPercent: 100}""");
        JDBC.sql("create table hashed (id text, _hw_row bigint, _hw_file integer, _hw_nanos smallint)")
                .update();

        Tally tally = run(assignment(new Destination(table, "hashed", false, "bad"), List.of()), "one")
                .filesOrThrow()
                .get(0)
                .tally();

        assertThat(tally.checkFailures().counts()).containsExactly(2L);
        assertThat(JDBC.sql("select id from hashed").query(String.class).list())
                .containsExactly(HexFormat.of().formatHex(SECRET.hmac().of("1".getBytes(UTF_8))));
    }

    @ParameterizedTest
    @EnumSource
    void anExecutorHasWhatUnpacksAFile(Compression compression) throws IOException, ReflectiveOperationException {
        Files.write(lake.resolve("f.csv"), pack(compression, "id\n1\n2\n".getBytes(UTF_8)));
        files = List.of(Loads.planned(storage.open().stat("f.csv").orElseThrow()));

        run(assignment(Loads.DESTINATION, List.of()), "one").filesOrThrow();

        assertThat(JDBC.sql("select id from t").query(Long.class).list()).containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deflate", "snappy", "zstandard", "bzip2", "xz"})
    void anExecutorHasWhatReadsAvro(String codec) throws ReflectiveOperationException {
        AvroFiles.write(
                lake.resolve("f.avro"),
                AvroFiles.record("R", "id", "'long'"),
                AvroFiles.codec(codec),
                List.of(List.of(1), List.of(2)));
        files = List.of(Loads.planned(storage.open().stat("f.avro").orElseThrow()));
        TableSpec table = Loads.spec("""
                {name: 't', input: {type: 'fileset', format: 'avro', pattern: '{*}'}, columns: [{name: 'id', type: 'integer'}]}""");

        run(assignment(new Destination(table, "t", false, "bad"), List.of()), "one")
                .filesOrThrow();

        assertThat(JDBC.sql("select id from t").query(Long.class).list()).containsExactly(1L, 2L);
    }

    @Test
    void anExecutorReadsTheModelThatNamesAFilesFields() throws IOException, ReflectiveOperationException {
        TestInput.of(InputType.SYNAPSE_LINK, lake, "link").put("a", "1=a", "2=b");
        files = filesOf(new Input.SynapseLink("link", "item"));

        run(assignment(Loads.DESTINATION, List.of()), "one").filesOrThrow();

        assertThat(JDBC.sql("select id from t").query(Long.class).list()).containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void anExecutorHasWhatAppliesIcebergsDeletes(String format) throws ReflectiveOperationException {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t"))
                .format(FileFormat.fromString(format))
                .create(IcebergWriter.ID_V_TS);
        iceberg.append(iceberg.row(1L), iceberg.row(2L));
        iceberg.append(iceberg.row(3L), iceberg.row(4L), iceberg.row(5L));
        iceberg.deleteByPosition(row -> row.getField("id").equals(1L));
        iceberg.table().updateProperties().set("format-version", "3").commit();
        iceberg.deleteByPosition(row -> row.getField("id").equals(3L));
        iceberg.deleteByEquality(List.of("id"), List.of(iceberg.row(4L)));
        TableSpec table = Loads.spec(
                "{name: 't', input: {type: 'iceberg', root: 't'}, columns: [{name: 'id', type: 'integer'}]}");
        files = filesOf(table.input());

        run(assignment(new Destination(table, "t", false, "bad"), List.of()), "one")
                .filesOrThrow();

        assertThat(JDBC.sql("select id from t").query(Long.class).list()).containsExactlyInAnyOrder(2L, 5L);
    }

    @Test
    void theAllowedRootsHold() throws IOException, ReflectiveOperationException {
        Path elsewhere = Files.createDirectory(lake.resolve("elsewhere"));
        storage = new StorageAccess(Loads.within(elsewhere), new Location.Folder(lake), "");

        assertThat(failure().code()).isEqualTo(ErrorCode.PATH_NOT_ALLOWED);
    }

    @Test
    void theAllowedHostsHold() throws IOException, ReflectiveOperationException {
        try (StorageProxy store = new StorageProxy(StorageProxy.hangUp())) {
            Location bucket =
                    new Location.S3(URI.create(store.address()), true, "r", "b", "", new Identity.AccessKey("id"));
            storage = new StorageAccess(Loads.within(lake), bucket, "secret");

            assertThat(failure().code()).isEqualTo(ErrorCode.HOST_NOT_ALLOWED);
            assertThat(store.takeRequests()).isEmpty();
        }
    }

    @Test
    void aFolderThatTheWorkerLacksIsNotTakenForRemovedFiles() throws ReflectiveOperationException {
        storage = new StorageAccess(Loads.within(lake), new Location.Folder(lake.resolve("unmounted")), "");

        assertThat(failure().message()).contains("unmounted", "Mount the lake");
    }

    @Test
    void aDatabaseOutOfReachIsSparksFailureAndNamesTheSetting() throws IOException, ReflectiveOperationException {
        url = "jdbc:postgresql://" + Loads.deadAddress() + "/d?password=hidden";

        Failure failure = failure();

        assertThat(failure.code()).isEqualTo(ErrorCode.SPARK_UNAVAILABLE);
        assertThat(failure.message()).contains("HIGHWATER_SPARK_DATABASE_URL").doesNotContain("hidden");
    }

    @Test
    void anAssignmentKeepsEveryPartOfADefinitionAndPrintsNoSecret() {
        Destination destination = new Destination(Loads.spec("""
                {name: 't', input: {type: 'hourly', root: 'größe', format: 'csv', deletesFormat: 'parquet',
                         fullHeader: false, extensions: ['*']},
                 csv: {delimiter: '\\t', quote: '', escape: '~', encoding: 'windows-1252', nullValues: ['\\n'], decimalSeparator: ','},
                 columns: [{name: 'b', type: 'binary', binaryEncoding: 'hex', stored: false},
                           {name: 'id', type: 'string', transforms: ['emptyToNull']}, {name: 'ts', type: 'datetime'},
                           {name: 'd', type: 'decimal', precision: 9, scale: 2, default: '1'}],
                 primaryKey: ['id'], lastUpdated: 'ts', timeZone: 'Europe/Berlin', staleAfter: 'PT2H',
                 filter: [{column: 'd', op: 'notNull'}], partitionBy: {column: 'ts', grain: 'month'}}"""), "t", true, "bad");
        Location container = new Location.Azure(
                URI.create("https://a.example"), "a", "c", "p", new Identity.ServicePrincipal("tenant", "client"));
        storage = new StorageAccess(Loads.within(lake), container, "hidden");
        Assignment task =
                assignment(destination, List.of(new Condition("id", Condition.Op.IN, List.of("a", "\u2028"))));

        assertThat(Wire.write(task)).matches("[ -~]+");
        assertThat(Wire.read(Wire.write(task), Assignment.class)).isEqualTo(task);
        assertThat(task.toString()).doesNotContain("hidden", DATABASE.password());
    }

    private List<PlannedFile> filesOf(Input input) {
        return InputKinds.open(Lake.of(storage.open()), input).list(HourWindow.ALL).files().stream()
                .map(file -> new PlannedFile(file, 1, 0, null))
                .toList();
    }

    private Assignment assignment(Destination destination, List<Condition> scope) {
        return assignment(destination, scope, ErasedKeys.NONE);
    }

    private Assignment assignment(Destination destination, List<Condition> scope, ErasedKeys erased) {
        Properties role = new Properties();
        role.putAll(Map.of("user", DATABASE.username(), "password", DATABASE.password()));
        return new Assignment(
                0,
                files,
                storage,
                new DatabaseAccess(url, role, "set jit = off"),
                Receipts.create(DATABASE.dataSource(), "1_1", 1),
                destination,
                scope,
                erased,
                HashingKey.of(destination.spec(), SECRET),
                Limits.DEFAULT);
    }

    private Failure failure() throws ReflectiveOperationException {
        TaskResult.Ending ending =
                run(assignment(Loads.DESTINATION, List.of()), "one").ending();
        assertThat(ending).isInstanceOf(TaskResult.Failed.class);
        return ((TaskResult.Failed) ending).failure();
    }

    private static TaskResult run(Assignment task, String worker) throws ReflectiveOperationException {
        return Wire.read(executor.run(Wire.write(task), worker, progress -> true), TaskResult.class);
    }
}
