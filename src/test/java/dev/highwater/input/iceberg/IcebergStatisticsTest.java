package dev.highwater.input.iceberg;

import static dev.highwater.model.ColumnType.DATETIME;
import static dev.highwater.model.ColumnType.DOUBLE;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.Condition.Op.EQ;
import static dev.highwater.model.Condition.Op.GT;
import static dev.highwater.model.Condition.Op.IS_NULL;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.Seeded;
import dev.highwater.format.TypedReading;
import dev.highwater.input.Pruning;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Input;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.ParquetFiles;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Files;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IcebergStatisticsTest {

    private static final int SPECS = 5;

    /** A column of the lake, and the transforms by which it can be partitioned. */
    private record Kind(String name, String type, String transforms, List<?> values) {}

    private static final List<LocalDateTime> TIMES = Stream.of(
                    "1800-03-01T00:00",
                    "1969-12-31T23:59:59.999999",
                    "1970-01-01T00:00",
                    "2024-03-31T02:30",
                    "2024-03-31T03:00:00.000001",
                    "2024-03-31T23:59:59.999999",
                    "2024-04-01T00:00",
                    "2024-10-27T02:30")
            .map(LocalDateTime::parse)
            .toList();
    private static final String OF_TIMES = "identity year month day hour bucket[3]";
    private static final String OF_NUMBERS = "identity truncate[10] bucket[3]";
    private static final List<Kind> KINDS = List.of(
            new Kind("small", "int", OF_NUMBERS, List.of(Integer.MIN_VALUE, -11, -1, 0, 9, 10, Integer.MAX_VALUE)),
            new Kind("whole", "long", OF_NUMBERS, List.of(Long.MIN_VALUE, -1L, 9L, 10L, 1L << 53, Long.MAX_VALUE)),
            new Kind("flag", "boolean", "identity", List.of(false, true)),
            new Kind("narrow", "float", "identity", List.of(-0.7f, -0.0f, 0.1f, 0.7f, Float.NaN)),
            new Kind("real", "double", "identity", List.of(Double.NEGATIVE_INFINITY, -0.0, 0.0, 0.1, Double.NaN)),
            new Kind(
                    "exact",
                    "decimal(9,3)",
                    OF_NUMBERS,
                    Stream.of("-1.501", "0.000", "1.000", "1.009", "1.010", "1.234")
                            .map(BigDecimal::new)
                            .toList()),
            new Kind(
                    "text",
                    "string",
                    "identity truncate[2] bucket[3]",
                    List.of("", " z", "10", "9", "B", "a", "abc", "abcd", "ab😀", "ab\uFF21", "😀", "\uFF21")),
            new Kind(
                    "day",
                    "date",
                    "identity year month day bucket[3]",
                    TIMES.stream().map(LocalDateTime::toLocalDate).distinct().toList()),
            new Kind("local", "timestamp", OF_TIMES, TIMES),
            new Kind(
                    "utc",
                    "timestamptz",
                    OF_TIMES,
                    TIMES.stream().map(time -> time.atOffset(ZoneOffset.UTC)).toList()),
            new Kind(
                    "nanos",
                    "timestamp_ns",
                    OF_TIMES,
                    TIMES.stream().map(time -> time.plusNanos(999)).toList()),
            new Kind("clock", "time", "identity bucket[3]", List.of(LocalTime.NOON, LocalTime.of(12, 0, 0, 1000))),
            new Kind("guid", "uuid", "identity bucket[3]", List.of(new UUID(1, 1), new UUID(-1, 1), new UUID(1, -1))),
            new Kind(
                    "bytes",
                    "binary",
                    "identity truncate[1] bucket[3]",
                    List.of(ByteBuffer.wrap(new byte[] {1, 2}), ByteBuffer.wrap(new byte[] {-1}))));

    @TempDir
    Path lake;

    private IcebergWriter iceberg;

    /** Under a changing spec, with metrics that are whole, cut or missing, and after types were promoted. */
    @Test
    void noFileWithAMatchingRowIsRuledOut() {
        Seeded.check(random -> {
            iceberg = IcebergWriter.in(lake.resolve("t"))
                    .version(3)
                    .create(new Schema(IntStream.range(0, KINDS.size())
                            .mapToObj(at -> optional(
                                    at + 1,
                                    KINDS.get(at).name(),
                                    Types.fromPrimitiveString(KINDS.get(at).type())))
                            .toList()));
            iceberg.append(iceberg.row());
            iceberg.append(randomRow(random), randomRow(random));
            for (int spec = 0; spec < SPECS; spec++) {
                String metrics = Seeded.oneOf(random, "none", "counts", "truncate(2)", "full");
                iceberg.table()
                        .updateProperties()
                        .set(TableProperties.DEFAULT_WRITE_METRICS_MODE, metrics)
                        .commit();
                partitionAtRandom(random);
                iceberg.append(randomRow(random), randomRow(random));
            }
            iceberg.table()
                    .updateSchema()
                    .updateColumn("small", Types.LongType.get())
                    .updateColumn("narrow", Types.DoubleType.get())
                    .updateColumn("exact", Types.DecimalType.of(20, 3))
                    .commit();

            assertThat(pruning().checkThatNoMatchingRowIsRuledOut()).hasSameSizeAs(KINDS);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            identity;     long;         7;                    STRING;   7;                           8
            identity;     date;         2024-03-31;           DATE;     2024-03-31;                  2024-04-01
            year;         date;         2024-03-31;           DATE;     2024-12-31;                  2025-01-01
            month;        timestamp;    2024-02-10T10:00:00;  DATETIME; 2024-02-29T23:59:59.999999Z; 2024-03-01T00:00:00Z
            day;          timestamptz;  2024-02-10T10:00:00Z; DATETIME; 2024-02-10T00:00:00Z;        2024-02-09T23:59:59.999999Z
            day;          timestamptz;  1970-01-01T10:00:00Z; DATETIME; 1969-12-31T00:00:00Z;        1969-12-30T23:59:59Z
            hour;         timestamptz;  2024-02-10T10:20:00Z; DATETIME; 2024-02-10T10:59:59Z;        2024-02-10T11:00:00Z
            truncate[10]; int;          -11;                  INTEGER;  -20;                         -10
            truncate[50]; decimal(9,2); 10.65;                DECIMAL;  10.99;                       11
            truncate[2];  string;       abc;                  STRING;   abz;                         ac
            bucket[16];   int;          34;                   INTEGER;  34;                          35
            bucket[16];   decimal(9,2); 14.20;                DECIMAL;  14.2;                        14.21
            bucket[16];   date;         2017-11-16;           DATE;     2017-11-16;                  2017-11-17
            bucket[16];   string;       iceberg;              STRING;   iceberg;                     floe
            """)
    void aPartitionAloneRulesOutWhatLiesOutsideIt(
            String transform, String typeName, String value, ColumnType declared, String inside, String outside) {
        Type type = Types.fromPrimitiveString(typeName);
        create(type, "none");
        iceberg.table().updateSpec().addField(term("x", transform)).commit();
        iceberg.append(iceberg.row(
                switch (type.typeId()) {
                    case DATE -> LocalDate.parse(value);
                    case TIMESTAMP ->
                        value.endsWith("Z")
                                ? Instant.parse(value).atOffset(ZoneOffset.UTC)
                                : LocalDateTime.parse(value);
                    default -> Conversions.fromPartitionString(type, value);
                }));
        Pruning pruning = pruning();

        assertThat(pruning.left("x", declared, EQ, inside)).hasSize(1);
        assertThat(pruning.left("x", declared, EQ, outside)).isEmpty();
        assertThat(pruning.left("x", declared, IS_NULL)).isEmpty();
    }

    @Test
    void anUpperBoundCountsOnlyInAFileWithoutNaNs() {
        create(Types.DoubleType.get(), "full");
        iceberg.append(iceberg.row(1.0));
        iceberg.append(iceberg.row(1.0), iceberg.row(Double.NaN));

        assertThat(pruning().left("x", DOUBLE, GT, "1")).hasSize(1);
    }

    @Test
    void aFileFromBeforeAColumnMayHaveItsDefault() {
        create(Types.IntegerType.get(), "full");
        iceberg.append(iceberg.row(1));
        iceberg.table()
                .updateSchema()
                .addColumn("y", Types.IntegerType.get(), Literal.of(7))
                .commit();
        iceberg.append(iceberg.row(2, 8));

        assertThat(pruning().left("y", INTEGER, EQ, "7")).hasSize(1);
        assertThat(pruning().checkThatNoMatchingRowIsRuledOut()).contains("y");
    }

    @Test
    void theBoundsOfADateStayDaysAfterItWasPromoted() {
        create(Types.TimestampType.withoutZone(), "full");
        importFile("optional int32 x (DATE) = 1;", LocalDate.of(2024, 3, 31));

        assertThat(pruning().left("x", DATETIME, EQ, "2024-03-31T00:00:00Z")).hasSize(1);
        assertThat(pruning().left("x", DATETIME, EQ, "2024-04-01T00:00:00Z")).isEmpty();
    }

    @Test
    void anImportedFileMayCountItsTimesInMilliseconds() {
        create(Types.TimestampType.withZone(), "full");
        importFile("optional int64 x (TIMESTAMP(MILLIS,true)) = 1;", Instant.parse("2024-03-31T10:00:00Z"));

        assertThat(pruning().left("x", DATETIME, EQ, "2024-03-31T10:00:00Z")).hasSize(1);
    }

    private void create(Type type, String metrics) {
        iceberg = IcebergWriter.in(lake.resolve("t"))
                .version(3)
                .property(TableProperties.DEFAULT_WRITE_METRICS_MODE, metrics)
                .create(new Schema(optional(1, "x", type)));
    }

    /** With the metrics that Iceberg takes from its footer. */
    private void importFile(String schema, Object value) {
        Path file = ParquetFiles.write(lake.resolve("t/imported.parquet"), schema, ParquetFiles.row(value));
        iceberg.table()
                .newAppend()
                .appendFile(DataFiles.builder(iceberg.table().spec())
                        .withPath(iceberg.table().location() + "/imported.parquet")
                        .withFileSizeInBytes(file.toFile().length())
                        .withMetrics(
                                ParquetUtil.fileMetrics(Files.localInput(file.toFile()), MetricsConfig.getDefault()))
                        .build())
                .commit();
    }

    private Record randomRow(Random random) {
        return iceberg.row(KINDS.stream()
                .map(kind -> random.nextInt(6) == 0
                        ? null
                        : kind.values().get(random.nextInt(kind.values().size())))
                .toArray());
    }

    private void partitionAtRandom(Random random) {
        UpdatePartitionSpec without = iceberg.table().updateSpec();
        iceberg.table().spec().fields().forEach(field -> without.removeField(field.name()));
        without.commit();
        UpdatePartitionSpec with = iceberg.table().updateSpec();
        KINDS.forEach(kind -> with.addField(
                term(kind.name(), Seeded.oneOf(random, kind.transforms().split(" ")))));
        with.commit();
    }

    private static Term term(String column, String transform) {
        return Expressions.transform(column, Transforms.fromString(transform));
    }

    private Pruning pruning() {
        return new Pruning(TypedReading.storageOf(lake.resolve("t")), new Input.IcebergByFolder("t"));
    }
}
