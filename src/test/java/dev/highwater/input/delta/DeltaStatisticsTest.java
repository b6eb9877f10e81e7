package dev.highwater.input.delta;

import static dev.highwater.model.ColumnType.DATE;
import static dev.highwater.model.ColumnType.DATETIME;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.STRING;
import static dev.highwater.model.Condition.Op.EQ;
import static dev.highwater.model.Condition.Op.GE;
import static dev.highwater.model.Condition.Op.IS_NULL;
import static dev.highwater.model.Condition.Op.NE;
import static dev.highwater.model.Condition.Op.NOT_NULL;
import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.Seeded;
import dev.highwater.format.TypedReading;
import dev.highwater.input.Pruning;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Input;
import dev.highwater.testing.Api;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class DeltaStatisticsTest {

    private static final int FILES = 8;

    /**
     * A column of the lake.
     *
     * @param values in the order of the writer, which leaves a NaN out
     * @param logged a bound as a writer spells it, or what it would give in its place
     */
    private record Kind(String name, String type, String stored, List<?> values, Function<Object, Object> logged) {}

    private static final List<Instant> TIMES = Stream.of(
                    "1500-03-01T00:00:00Z",
                    "1969-12-31T23:59:59.999500Z",
                    "2024-03-31T00:00:00Z",
                    "2024-03-31T02:30:00Z",
                    "2024-03-31T03:00:00.000001Z",
                    "2024-03-31T03:00:00.000999Z",
                    "2024-10-27T02:30:00Z",
                    "2024-11-03T01:30:00Z")
            .map(Instant::parse)
            .toList();
    private static final List<LocalDate> DAYS = Stream.of("1500-03-01", "1969-12-31", "2024-03-31", "2024-04-01")
            .map(LocalDate::parse)
            .toList();
    private static final List<String> TEXTS =
            List.of("", " ", " z", "10", "9", "B", "a", "abc", "abcd", "abcé", "ab😀", "ab\uFFFE", "é", "😀", "\uFF21");
    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "whole",
                    "long",
                    "int64 %s",
                    List.of(Long.MIN_VALUE, -1L, 0L, 9L, 10L, 1L << 53, Long.MAX_VALUE),
                    v -> v),
            new Kind("flag", "boolean", "boolean %s", List.of(false, true), v -> v),
            new Kind(
                    "real",
                    "double",
                    "double %s",
                    List.of(Double.NEGATIVE_INFINITY, -1e300, -0.0, 0.0, 0.1, 1e300, Double.NaN),
                    v -> v),
            new Kind("widened", "double", "float %s", List.of(-0.7f, -0.1f, 0.1f, 0.7f, 3f, Float.NaN), v -> v),
            new Kind(
                    "exact",
                    "decimal(20,3)",
                    "binary %s (DECIMAL(20,3))",
                    Stream.of("-1.5", "0.001", "1", "1.234", "2", "9007199254740992.999", "9007199254740993.001")
                            .map(BigDecimal::new)
                            .toList(),
                    v -> ((BigDecimal) v).doubleValue()),
            new Kind("text", "string", "binary %s (STRING)", TEXTS, v -> v),
            new Kind("cut", "string", "binary %s (STRING)", TEXTS, v -> ((String) v).replaceFirst("(...).+", "$1")),
            new Kind("day", "date", "int32 %s (DATE)", DAYS, Object::toString),
            new Kind("once_day", "timestamp_ntz", "int32 %s (DATE)", DAYS, Object::toString),
            new Kind(
                    "utc",
                    "timestamp",
                    "int64 %s (TIMESTAMP(MICROS,true))",
                    TIMES,
                    v -> millis(v).toString()),
            new Kind(
                    "unmarked",
                    "timestamp",
                    "int64 %s (TIMESTAMP(MICROS,false))",
                    TIMES,
                    v -> millis(v).toString()),
            new Kind(
                    "offset",
                    "timestamp",
                    "int96 %s",
                    TIMES,
                    v -> millis(v)
                            .atOffset(ZoneOffset.of("-00:44:30"))
                            .toString()
                            .replace("-00:44:30", "-00:44")),
            new Kind(
                    "local",
                    "timestamp_ntz",
                    "int64 %s (TIMESTAMP(MICROS,false))",
                    TIMES,
                    v -> millis(v).toString().replace("Z", "")));

    @TempDir
    Path lake;

    private DeltaWriter delta;

    @BeforeEach
    void beginTable() {
        delta = new DeltaWriter(lake.resolve("t")).features("columnMapping", "timestampNtz", "typeWidening");
    }

    @Test
    void noFileWithAMatchingRowIsRuledOut() {
        Seeded.check(random -> {
            List<String> fields = new ArrayList<>(List.of(field("part", "string")));
            KINDS.forEach(kind -> fields.add(field(kind.name(), kind.type())));
            delta.schema(struct(fields.toArray(String[]::new)), "'part'", "");
            for (int file = 0; file < FILES; file++) {
                delta.add(randomFile(file, random));
            }

            assertThat(committed().checkThatNoMatchingRowIsRuledOut()).hasSameSizeAs(fields);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            long;          3;                          5;                          INTEGER;  3;                       2
            long;          3;                          5;                          DOUBLE;   5;                       5.5
            decimal(9,2);  0.1;                        0.30000000000000004;        DECIMAL;  0.3;                     0.301
            double;        0.1;                        0.7;                        DOUBLE;   0.7;                     0.7001
            string;        'b';                        'd';                        STRING;   dzz;                     e
            string;        'b';                        'dd\uFFFD';                 STRING;   dd😀;                    de
            string;        'b';                        'dd\u007F';                 STRING;   ddé;                     de
            string;        'b';                        'dd?\uFFFD';                STRING;   dd😀;                    de
            date;          '2024-01-01';               '2024-01-02';               DATETIME; 2024-01-02T00:00:00Z;    2024-01-02T00:00:01Z
            timestamp;     '2024-01-01T00:00:00.000Z'; '2024-01-01T23:59:59.999Z'; DATETIME; 2024-01-01T23:59:59.999999Z; 2024-01-02T00:00:00Z
            timestamp_ntz; '2024-01-01T00:00:00';      '2024-01-01T12:00:00';      DATETIME; 2024-01-01T00:00:00Z;    2023-12-31T23:59:59.999999Z
            """)
    void boundsAreWidenedNoFurtherThanTheyMustBe(
            String type, String min, String max, ColumnType declared, String inside, String outside)
            throws IOException {
        delta.schema(struct(field("x", type)));
        add("a", "{minValues: {x: %s}, maxValues: {x: %s}}".formatted(min, max));
        Pruning pruning = committed();

        assertThat(pruning.left("x", declared, EQ, inside)).containsExactly("a");
        assertThat(pruning.left("x", declared, EQ, outside)).isEmpty();
    }

    @Test
    void timesAreWidenedByTheOffsetOfTheTablesZone() throws IOException {
        delta.schema(struct(field("x", "timestamp_ntz")));
        add("a", "{minValues: {x: '2024-01-01T10:00:00'}, maxValues: {x: '2024-01-01T11:00:00'}}");
        Pruning pruning = committed();
        Column column = Column.of("x", DATETIME);

        assertThat(pruning.left(column, "Europe/Berlin", EQ, "2024-01-01T09:00:00Z"))
                .containsExactly("a");
        assertThat(pruning.left(column, "Europe/Berlin", EQ, "2024-01-01T08:59:59Z"))
                .isEmpty();
    }

    @Test
    void statisticsThatAreMissingOrFaultyRuleNothingOut() throws IOException {
        delta.schema(struct(field("x", "decimal(9,0)")));
        add("known", "{minValues: {x: 1}, maxValues: {x: 2}}");
        add("other", "{minValues: {y: 1}, maxValues: {y: 2}}");
        add("huge", "{minValues: {x: 1}, maxValues: {x: 2}}", "2}", "2e-999999999}");
        add("text", "{minValues: {x: 'a'}, maxValues: {x: 'b'}}");
        add("torn", "{minValues: {x: 1}, maxValues: {x: 2}}", "}}", "");
        delta.add(empty("none"));

        assertThat(committed().left("x", INTEGER, EQ, "5")).containsExactly("huge", "none", "other", "text", "torn");
    }

    @Test
    void onlyNoNullsAndAllNullsAreCertain() throws IOException {
        delta.schema(struct(field("x", "long")));
        add("all", "{numRecords: 2, nullCount: {x: 2}}");
        add("none", "{numRecords: 2, nullCount: {x: 0}, minValues: {x: 1}, maxValues: {x: 1}}");
        add("some", "{numRecords: 2, nullCount: {x: 1}, minValues: {x: 1}, maxValues: {x: 2}}");
        Pruning pruning = committed();

        assertThat(pruning.left("x", INTEGER, IS_NULL)).containsExactly("all", "some");
        assertThat(pruning.left("x", INTEGER, NOT_NULL)).containsExactly("none", "some");
        assertThat(pruning.left("x", INTEGER, NE, "1")).containsExactly("some");
    }

    @Test
    void columnsAreFoundByTheirNamesAndTheirFactsByTheStoredOnes() throws IOException {
        String mapped = "'delta.columnMapping.physicalName': '%s', 'delta.columnMapping.id': %d";
        delta.schema(
                struct(
                        field("Order Id", "long", mapped.formatted("x", 1)),
                        field("x", "long", mapped.formatted("y", 2)),
                        field("day", "string", mapped.formatted("p", 3))),
                "'day'",
                "'delta.columnMapping.mode': 'name'");
        for (int day = 1; day <= 2; day++) {
            String bounds = "{x: %d, y: %d}".formatted(day, 3 - day);
            ObjectNode file = empty("day" + day)
                    .put(
                            "stats",
                            Api.json("{minValues: %s, maxValues: %1$s}".formatted(bounds))
                                    .toString());
            file.withObject("partitionValues").put("p", "2024-01-0" + day);
            delta.add(file);
        }
        Pruning pruning = committed();

        assertThat(pruning.left("order_id", INTEGER, EQ, "1")).containsExactly("day1");
        assertThat(pruning.left("x", INTEGER, EQ, "1")).containsExactly("day2");
        assertThat(pruning.left("day", DATE, GE, "2024-01-02")).containsExactly("day2");
        assertThat(pruning.left("x", STRING, EQ, "1")).hasSize(2);
        assertThat(pruning.left("/x/y", INTEGER, EQ, "1")).hasSize(2);
    }

    @Test
    void aCheckpointMayHoldThemAsAStruct() throws IOException {
        delta.schema(struct(field("x", "long"), field("at", "timestamp"))).commit();
        ObjectNode restored = empty("restored");
        writeCheckpoint(
                "optional group stats_parsed { optional group minValues { %1$s } optional group maxValues { %1$s } }"
                        .formatted("optional int64 x; optional int96 at;"),
                added("early", null, row(row(1, TIMES.get(1)), row(2, TIMES.get(2)))),
                added("late", null, row(row(3, TIMES.get(6)), row(4, TIMES.get(7)))),
                added("restored", row("i", "vector", 1, 1), row(row(1, TIMES.get(1)), row(1, TIMES.get(1)))));
        delta.add(restored).action("""
                {remove: {path: 'restored', dataChange: true,
                          deletionVector: {storageType: 'i', pathOrInlineDv: 'vector', sizeInBytes: 1, cardinality: 1}}}""");
        Pruning pruning = committed();

        assertThat(pruning.left("x", INTEGER, GE, "3")).containsExactly("late", "restored");
        assertThat(pruning.left("at", DATETIME, EQ, TIMES.get(2).toString())).containsExactly("early", "restored");
    }

    @Test
    void statisticsThatCannotBeDecodedRuleNothingOut() throws IOException {
        delta.schema(struct(field("x", "long"))).commit();
        String stats = Api.json("{minValues: {x: 1}, maxValues: {x: 2}}").toString();
        Path checkpoint = writeCheckpoint("optional binary stats (STRING);", added("a", null, stats));
        assertThat(committed().left("x", INTEGER, EQ, "5")).isEmpty();

        String bytes = Files.readString(checkpoint, ISO_8859_1);
        Files.writeString(checkpoint, bytes.replace("\"x\":1", "\"x\":6"), ISO_8859_1);

        assertThat(committed().left("x", INTEGER, EQ, "5")).containsExactly("a");
    }

    /** For version 0, with the protocol and the schema of its commit. */
    private Path writeCheckpoint(String statsField, List<?>... added) throws IOException {
        String schema = Api.json(Files.readAllLines(delta.commitFile(0)).get(1))
                .at("/metaData/schemaString")
                .stringValue();
        String map =
                "(MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }";
        List<List<?>> actions = new ArrayList<>(List.of(
                row(row(1, 2), null, null),
                row(null, row("id", row("parquet"), schema, row(List.of()), row(List.of())), null)));
        Stream.of(added).forEach(file -> actions.add(row(null, null, file)));
        return ParquetFiles.write(
                lake.resolve("t/_delta_log/00000000000000000000.checkpoint.parquet"),
                """
                optional group protocol { required int32 minReaderVersion; required int32 minWriterVersion; }
                optional group metaData {
                    required binary id (STRING); required group format { required binary provider (STRING); }
                    required binary schemaString (STRING);
                    required group partitionColumns (LIST) { repeated group list { required binary element (STRING); } }
                    required group configuration %1$s }
                optional group add {
                    required binary path (STRING); required group partitionValues %1$s
                    required int64 size; required int64 modificationTime; required boolean dataChange;
                    optional group deletionVector {
                        required binary storageType (STRING); required binary pathOrInlineDv (STRING);
                        required int32 sizeInBytes; required int64 cardinality; }
                    %2$s }""".formatted(map, statsField),
                options -> options,
                actions);
    }

    private static List<Object> added(String path, List<?> vector, Object stats) {
        return row(path, row(List.of()), 0, 0, true, vector, stats);
    }

    private ObjectNode randomFile(int number, Random random) {
        ObjectNode stats = ((ObjectNode) Api.json("{}")).put("numRecords", 2);
        List<List<Object>> rows = List.of(new ArrayList<>(), new ArrayList<>());
        for (Kind kind : KINDS) {
            IntFunction<Object> value =
                    at -> at < kind.values().size() ? kind.values().get(at) : null;
            int[] drawn = random.ints(2, 0, kind.values().size() + 1).toArray();
            // The first file has nothing but nulls, so that every column rules something out.
            IntStream.range(0, 2).forEach(row -> rows.get(row).add(number == 0 ? null : value.apply(drawn[row])));
            List<Object> ordered = IntStream.of(drawn)
                    .sorted()
                    .mapToObj(value)
                    .filter(each -> number > 0 && each != null)
                    .toList();
            stats.withObject("nullCount").put(kind.name(), 2 - ordered.size());
            List<Object> bounds = ordered.stream()
                    .filter(each -> !each.toString().equals("NaN"))
                    .map(kind.logged())
                    .toList();
            if (!bounds.isEmpty()) {
                stats.withObject("minValues").putPOJO(kind.name(), bounds.get(0));
                stats.withObject("maxValues").putPOJO(kind.name(), bounds.get(bounds.size() - 1));
            }
        }
        String schema = KINDS.stream()
                .map(kind -> "optional " + kind.stored().formatted(kind.name()) + ";")
                .collect(joining());
        ObjectNode file = delta.describe(
                ParquetFiles.write(lake.resolve("t/" + number + ".parquet"), schema, options -> options, rows));
        file.withObject("partitionValues")
                .put("part", number == 0 ? "" : Seeded.oneOf(random, " a", "09", "10", "2024-03-31"));
        return file.put("stats", stats.toString());
    }

    private static Instant millis(Object time) {
        return ((Instant) time).truncatedTo(ChronoUnit.MILLIS);
    }

    private void add(String name, String stats) throws IOException {
        add(name, stats, "", "");
    }

    private void add(String name, String stats, String part, String replacement) throws IOException {
        delta.add(empty(name).put("stats", Api.json(stats).toString().replace(part, replacement)));
    }

    private ObjectNode empty(String name) throws IOException {
        return delta.describe(
                Files.createFile(Files.createDirectories(lake.resolve("t")).resolve(name)));
    }

    private Pruning committed() throws IOException {
        delta.commit();
        return new Pruning(TypedReading.storageOf(lake.resolve("t")), new Input.Delta("t"));
    }
}
