package dev.highwater.store.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Input;
import dev.highwater.model.Layout;
import dev.highwater.model.Policies;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Op;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import dev.highwater.testing.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Random values go through binary COPY, and PostgreSQL's own parsing of their text is the judge. */
class CopyEncoderTest {

    private static final DataSource DATABASE = TestDatabase.create().dataSource();
    private static final int ROWS = 3000;

    @ParameterizedTest
    @EnumSource(ColumnType.class)
    void aValueArrivesAsPostgresqlReadsItsText(ColumnType type) {

        List<Column> columns = List.of(Column.of("sent", type), Column.of("spelled", ColumnType.STRING));
        TableSpec spec = new TableSpec(
                "t",
                Input.Hourly.of("t", FileFormat.CSV),
                CsvDialect.DEFAULT,
                columns,
                List.of(),
                List.of(),
                null,
                ZoneOffset.UTC,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN,
                Tracking.NONE,
                List.of(),
                TargetName.of("t"));
        String table = "of_" + type.wireName();
        JdbcClient jdbc = JdbcClient.create(DATABASE);
        jdbc.sql("create table %s (%s, %s)"
                        .formatted(
                                table, Target.definitions(columns), new Target(0, "public", spec).originDefinitions()))
                .update();
        Destination destination = new Destination(spec, table, false, "none");

        assertThat(write(destination, null)).isEqualTo(ROWS);

        assertThat(jdbc.sql("select count(*) from " + table)
                        .query(Integer.class)
                        .single())
                .isEqualTo(ROWS);
        assertThat(jdbc.sql("select spelled from %s where sent::text is distinct from spelled::%s::text"
                                .formatted(table, Target.type(type)))
                        .query(String.class)
                        .list())
                .isEmpty();
        if (type != ColumnType.JSON) {
            assertThat(writeAgain(destination))
                    .as("rows that PostgreSQL spells otherwise")
                    .isZero();
        }
    }

    private static int writeAgain(Destination destination) {
        Target table = new Target(0, "public", destination.spec()).beside("public", destination.table());
        try (LoadSession session = LoadSession.open(DATABASE);
                KnownRows known =
                        KnownRows.withRoomFor(ROWS, KnownRows.Match.IN_PLACE).orElseThrow()) {
            TableScan scan = TableScan.of(session, table, "true");
            scan.ranges().forEach(range -> scan.read(session, range, known));
            return write(destination, known);
        }
    }

    /** Writes the same random rows each time, and counts those that are not passed over. */
    private static int write(Destination destination, KnownRows known) {
        Row row = new Row(destination.spec().columns());
        Random random = new Random(row.type(0).name().hashCode());
        int written = 0;
        try (StagingWriter writer = new StagingWriter(DATABASE, destination, known)) {
            for (int line = 0; line < ROWS; line++) {
                setText(row, 1, fill(row, row.type(0), random));
                written += writer.row(row, Op.UPSERT, 1, 1, line) ? 1 : 0;
            }
            writer.finish();
        }
        return written;
    }

    /** Sets the first column, and spells its value. */
    private static String fill(Row row, ColumnType type, Random random) {
        long number = random.nextLong() >> random.nextInt(64);
        switch (type) {
            case INTEGER -> row.setLong(0, number);
            case BOOLEAN -> row.setLong(0, number & 1);
            case DOUBLE -> row.setDouble(0, Double.longBitsToDouble(random.nextLong()));
            case DATE -> row.setLong(0, random.nextInt(-719_162, 2_932_897));
            case GUID -> row.setGuid(0, random.nextLong(), number);
            case STRING -> setText(row, 0, "é\t\\\n😀".repeat(random.nextInt(100) == 0 ? 30_000 : random.nextInt(3)));
            case JSON -> setText(row, 0, "{\"n\": [" + number + "]}");
            case DECIMAL -> {
                if (random.nextBoolean()) {
                    row.setDecimal(0, number % 1_000_000_000_000_000_000L, random.nextInt(19));
                } else {
                    row.setDecimal(
                            0,
                            new BigDecimal(
                                    BigInteger.valueOf(number).pow(random.nextInt(1, 6)), random.nextInt(-20, 90)));
                }
            }
            case DATETIME -> {
                Instant instant = Instant.ofEpochSecond(
                        random.nextLong(-200_000_000_000L, 9_000_000_000_000L), random.nextInt(1_000_000_000));
                row.setInstant(0, instant.getEpochSecond(), instant.getNano());
                return Sql.timestamp(instant);
            }
            case BINARY -> {
                byte[] bytes = new byte[random.nextInt(1, 20)];
                random.nextBytes(bytes);
                row.setBytes(0, bytes, 1, bytes.length - 1);
                return "\\x" + HexFormat.of().formatHex(bytes, 1, bytes.length);
            }
        }
        return row.text(0);
    }

    private static void setText(Row row, int column, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        row.setBytes(column, bytes, 0, bytes.length);
    }
}
