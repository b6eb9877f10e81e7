package dev.highwater.input.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class IcebergColumnsTest extends IcebergByFolderTest {

    private static final String GUID = "f79c3e09-677c-4bbd-a479-3f349cb785e7";

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void discoveryProposesEveryTypeAndEachCanBeDeletedBy(FileFormat format) {
        Schema types = new Schema(
                List.of(
                        required(1, "Row Id", Types.IntegerType.get()),
                        optional(2, "price", Types.DecimalType.of(20, 2)),
                        optional(3, "day", Types.DateType.get()),
                        optional(4, "opens", Types.TimeType.get()),
                        optional(5, "wall", Types.TimestampType.withoutZone()),
                        optional(6, "instant", Types.TimestampNanoType.withZone()),
                        optional(7, "guid", Types.UUIDType.get()),
                        optional(8, "bytes", Types.BinaryType.get()),
                        optional(9, "flag", Types.BooleanType.get()),
                        optional(10, "ratio", Types.FloatType.get()),
                        optional(
                                11,
                                "by_day",
                                Types.MapType.ofOptional(12, 13, Types.DateType.get(), Types.LongType.get()))),
                Set.of(1));
        create(types, options -> options.version(3).format(format));
        Record row = iceberg.row(
                1,
                new BigDecimal("1.50"),
                LocalDate.parse("1500-02-03"),
                LocalTime.parse("07:05:00.25"),
                LocalDateTime.parse("2024-07-01T12:00"),
                OffsetDateTime.parse("2024-07-01T12:00:00.123456789Z"),
                UUID.fromString(GUID),
                ByteBuffer.wrap(new byte[] {0, -1}),
                true,
                0.5f,
                Map.of(LocalDate.parse("2024-01-02"), 7L));
        Record nanoLater = row.copy("Row Id", 2, "instant", OffsetDateTime.parse("2024-07-01T12:00:00.123456790Z"));
        iceberg.append(row, nanoLater);
        iceberg.deleteByEquality(
                List.of("price", "day", "opens", "wall", "instant", "guid", "bytes", "flag"), List.of(nanoLater));

        ObjectNode proposed = (ObjectNode) discover().path("tables").get(0);
        assertThat(proposed.path("input")).isEqualTo(Api.json("{type: 'iceberg', root: 't'}"));
        assertThat(proposed.path("primaryKey")).isEqualTo(Api.json("['row_id']"));
        proposed.put("timeZone", "Europe/Berlin")
                .withArray("columns")
                .add(Api.json("{name: 'one_day', type: 'integer', sourceName: '/by_day/2024-01-02'}"));
        api.post(source + "/tables", proposed).expect(201);
        refresh();

        assertThat(query("""
                        select concat_ws('|', row_id, price, day, opens, wall at time zone 'UTC', instant at time zone 'UTC', guid, bytes,
                                         flag, ratio, by_day, one_day) from $t"""))
                .containsExactly("1|1.50|1500-02-03|07:05:00.25|2024-07-01 10:00:00|2024-07-01 12:00:00.123456|" + GUID
                        + "|\\x00ff|t|0.5|{\"2024-01-02\": 7}|7");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void fieldsWithinStructsFollowTheirIdsAndTakeTheirDefaults(FileFormat format) {
        Types.StructType point = Types.StructType.of(
                optional(4, "x", Types.IntegerType.get()), optional(5, "y", Types.StringType.get()));
        Types.StructType stop = Types.StructType.of(optional(7, "name", Types.StringType.get()));
        create(
                new Schema(
                        optional(1, "id", Types.LongType.get()),
                        optional(2, "s", point),
                        optional(3, "stops", Types.ListType.ofOptional(6, stop))),
                options -> options.version(3).format(format));
        iceberg.append(
                iceberg.row(1L, struct(point, 1, "old"), Arrays.asList(struct(stop, "a"), null, struct(stop, "c"))),
                iceberg.row(2L),
                iceberg.row(3L, struct(point, 3, "gone")));
        iceberg.deleteByEquality(List.of("s.x"), List.of(iceberg.row(null, struct(point, 3))));
        iceberg.table()
                .updateSchema()
                .renameColumn("s.x", "east")
                .deleteColumn("s.y")
                .commit();
        iceberg.table()
                .updateSchema()
                .updateColumn("s.east", Types.LongType.get())
                .addColumn("s", "y", Types.StringType.get())
                .addColumn("s", "z", Types.DecimalType.of(3, 1), null, Literal.of(new BigDecimal("2.5")))
                .addColumn("stops", "open", Types.BooleanType.get(), null, Literal.of(true))
                .commit();

        load("""
                columns: [{name: 'id', type: 'integer'}, {name: 's', type: 'json'}, {name: 'stops', type: 'json'},
                          {name: 'z', type: 'decimal', sourceName: '/s/z'}, {name: 'y', type: 'string', sourceName: '/s/y'},
                          {name: 'second', type: 'boolean', sourceName: '/stops/1/open'},
                          {name: 'third', type: 'boolean', sourceName: '/stops/2/open'}]""");

        assertThat(
                        query(
                                "select concat(id, '|', s, '|', stops, '|', z, '|', y, '|', second, '|', third) from $t order by id"))
                .containsExactly(
                        "1|{\"y\": null, \"z\": 2.5, \"east\": 1}"
                                + "|[{\"name\": \"a\", \"open\": true}, null, {\"name\": \"c\", \"open\": true}]|2.5|||t",
                        "2||||||");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void aColumnThatAppearsHasItsOwnTypeAndItsDefaultInOlderRows(FileFormat format) {
        create(options -> options.version(3).format(format));
        append("1=a");
        load("onNewColumn: 'add'");
        iceberg.table()
                .updateSchema()
                .addColumn("level", Types.IntegerType.get(), null, Literal.of(7))
                .addColumn("seen", Types.DateType.get())
                .commit();

        refresh();

        assertThat(query("select concat(level + 1, pg_typeof(seen), seen) from $t"))
                .containsExactly("8date");
    }

    @Test
    void aNameThatIsDroppedAndAddedAgainLosesItsValues() {
        create(options -> options);
        append("1=a");
        load("");
        iceberg.table().updateSchema().deleteColumn("v").commit();
        assertThat(failing("MISSING_COLUMN")).contains("the Iceberg table has no column 'v'");
        iceberg.table().updateSchema().addColumn("v", Types.StringType.get()).commit();

        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);
        assertThat(query("select coalesce(v, 'null') from $t")).containsExactly("null");
    }

    @Test
    void anImportedFileNeedsANameMappingAndTakesItsPartitionsValue() throws IOException {
        create(options -> options.partitionedBy(spec -> spec.identity("v")));
        String address = LOCATION + "/data/v=a b/hive.parquet";
        Path file = ParquetFiles.write(
                iceberg.pathOf(address), "optional int32 legacy_id;", ParquetFiles.row(1), ParquetFiles.row(2));
        iceberg.table()
                .newAppend()
                .appendFile(DataFiles.builder(iceberg.table().spec())
                        .withPath(address)
                        .withPartitionPath("v=a b")
                        .withFileSizeInBytes(Files.size(file) + 1)
                        .withRecordCount(2)
                        .build())
                .commit();
        follow("");
        assertThat(failing("BAD_FILE")).contains("name mapping");
        iceberg.table()
                .updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, "[{\"field-id\": 1, \"names\": [\"id\", \"legacy_id\"]}]")
                .commit();
        iceberg.deleteByEquality(List.of("id", "v"), records("2=a b", "1=other"));

        refresh();

        assertThat(rows()).containsExactly("1=a b");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void theSchemaAndNotTheFileSaysWhetherATimestampHasAZone(FileFormat format) throws IOException {
        create(
                new Schema(
                        optional(1, "id", Types.LongType.get()),
                        optional(2, "wall", Types.TimestampType.withZone()),
                        optional(3, "instant", Types.TimestampType.withoutZone())),
                options -> options.format(format));
        iceberg.append(
                iceberg.row(1L, OffsetDateTime.parse("2024-07-01T12:00Z"), LocalDateTime.parse("2024-07-01T12:00")));
        Path metadata = iceberg.pathOf(iceberg.metadataLocation());
        Files.writeString(
                metadata,
                Pattern.compile("\"timestamp(tz)?\"")
                        .matcher(Files.readString(metadata))
                        .replaceAll(type -> type.group(1) == null ? "\"timestamptz\"" : "\"timestamp\""));

        load("""
                timeZone: 'Europe/Berlin',
                columns: [{name: 'id', type: 'integer'}, {name: 'wall', type: 'datetime'}, {name: 'instant', type: 'datetime'}]""");

        assertThat(query("select concat(wall at time zone 'UTC', '|', instant at time zone 'UTC') from $t"))
                .containsExactly("2024-07-01 10:00:00|2024-07-01 12:00:00");
    }

    @Test
    void aVariantMattersOnlyIfItIsDeclared() {
        create(options -> options.version(3));
        append("1=a");
        iceberg.table()
                .updateSchema()
                .addColumn("payload", Types.VariantType.get())
                .commit();

        JsonNode found = discover();
        assertThat(Api.texts(found.path("tables").path(0).path("columns"), "name"))
                .containsExactly("id", "v");
        assertThat(Api.texts(found.path("notes"), "message"))
                .anyMatch(note -> note.contains("'variant' cannot be read"));
        follow("columns: [" + ID_AND_V + ", {name: 'payload', type: 'json', optional: true}]");
        assertThat(failing("ICEBERG_FEATURE_UNSUPPORTED")).contains("column payload", "'variant'");
    }

    private JsonNode discover() {
        return api.post(source + "/discover", "{path: 't/data'}").expect(200);
    }

    private static Record struct(Types.StructType type, Object... values) {
        Record struct = GenericRecord.create(type);
        for (int at = 0; at < values.length; at++) {
            struct.set(at, values[at]);
        }
        return struct;
    }
}
