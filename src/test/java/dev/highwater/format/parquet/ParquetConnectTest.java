package dev.highwater.format.parquet;

import static dev.highwater.format.TypedReading.at;
import static dev.highwater.model.ColumnType.DATE;
import static dev.highwater.model.ColumnType.DATETIME;
import static dev.highwater.model.ColumnType.DECIMAL;
import static dev.highwater.model.ColumnType.GUID;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.JSON;
import static dev.highwater.model.ColumnType.STRING;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.StoreAs;
import dev.highwater.testing.ParquetFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kafka's Parquet sink keeps the Avro schema of its records in the footer. */
class ParquetConnectTest {

    private static final String FIELDS = """
            optional int32 born; optional int64 seen; optional int64 opens; optional binary token (STRING);
            optional group total { required int32 scale; required binary value; }""";

    private static final String SOURCE = """
            {"type": "record", "name": "Value", "fields": [
              {"name": "born", "type": ["null", {"type": "int", "connect.name": "io.debezium.time.Date"}]},
              {"name": "seen", "type": ["null", {"type": "long", "connect.name": "io.debezium.time.MicroTimestamp"}]},
              {"name": "opens", "type": ["null", {"type": "long", "connect.name": "io.debezium.time.MicroTime"}]},
              {"name": "token", "type": ["null", {"type": "string", "connect.name": "io.debezium.data.Uuid"}]},
              {"name": "total", "type": ["null", {"type": "record", "name": "VariableScaleDecimal",
                "connect.name": "io.debezium.data.VariableScaleDecimal",
                "fields": [{"name": "scale", "type": "int"}, {"name": "value", "type": "bytes"}]}]}]}""";

    private static final String TOKEN = "00000000-0000-0001-0000-000000000002";
    private static final List<Object> VALUES =
            row(19_844, 1_500_000L, 52_200_000_000L, TOKEN, row(2, new byte[] {1, 0}));
    private static final List<String> MEANT =
            List.of("2024-05-01", "1970-01-01T00:00:01.500Z", "14:30:00", TOKEN, "2.56");

    @TempDir
    Path folder;

    @Test
    void nestedFieldsHaveTheirLogicalTypes() {
        Path file =
                write("optional group after {" + FIELDS + "}", """
                {"type": "record", "name": "Envelope", "fields": [{"name": "after", "type": ["null", %s]}]}""".formatted(SOURCE), row((Object) VALUES), row((Object)
                        null));
        List<Column> columns = TypedReading.outline(file, "/after").columns();

        assertThat(columns).extracting(Column::type).containsExactly(DATE, DATETIME, STRING, GUID, DECIMAL);
        assertThat(new TypedReading(
                                file,
                                columns.stream()
                                        .map(each -> at("/after/" + each.name(), each.type()))
                                        .toArray(Column[]::new))
                        .all())
                .containsExactly(MEANT, Collections.nCopies(5, null));
    }

    @Test
    void soHaveTheTopLevelFieldsOfAChangeLog() {
        assertThat(TypedReading.natural(write(FIELDS, SOURCE, VALUES))
                        .asChangeLog("")
                        .all())
                .containsExactly(MEANT);
    }

    @Test
    void otherTablesKeepTheStoredValueWhereTheirColumnTakesIt() {
        Path file = write(FIELDS, SOURCE, VALUES);

        assertThat(new TypedReading(
                                file, at("born", STRING), at("seen", INTEGER), at("opens", STRING), at("total", JSON))
                        .all())
                .containsExactly(List.of("19844", "1500000", "52200000000", "{\"scale\":2,\"value\":\"AQA=\"}"));
        assertThat(new TypedReading(file, at("born", DATE), at("seen", DATETIME), at("total", DECIMAL)).all())
                .containsExactly(List.of(MEANT.get(0), MEANT.get(1), MEANT.get(4)));
    }

    @Test
    void aTimeAndATimestampGetTheClockTimeInAnyZone() {
        assertThat(new TypedReading(
                                write(FIELDS, SOURCE, VALUES),
                                at("seen", DATETIME).withStoreAs(StoreAs.of(StoreAs.Scalar.TIMESTAMP)),
                                at("opens", STRING).withStoreAs(StoreAs.of(StoreAs.Scalar.TIME)))
                        .in("Asia/Tokyo")
                        .all())
                .containsExactly(MEANT.subList(1, 3));
    }

    @Test
    void aFileWhoseNoteIsNoSchemaIsReadAsItIsStored() {
        assertThat(TypedReading.natural(write(FIELDS, "{connect.name", VALUES)).values())
                .containsExactly("19844");
    }

    private Path write(String schema, String source, List<?>... rows) {
        return ParquetFiles.write(
                folder.resolve("events"),
                schema,
                writer -> writer.withExtraMetaData(Map.of("parquet.avro.schema", source)),
                List.of(rows));
    }
}
