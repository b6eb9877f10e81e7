package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderKeyTest {

    private static final List<Column> COLUMNS = List.of(
            Column.of("s", ColumnType.STRING),
            Column.of("d", ColumnType.DECIMAL),
            Column.of("t", ColumnType.DATETIME),
            Column.of("i", ColumnType.INTEGER));

    private record Values(String text, BigDecimal decimal, Instant time, long integer) {}

    private static final Comparator<Values> EXPECTED = Comparator.comparing(
                    (Values each) -> each.text().getBytes(UTF_8), Arrays::compareUnsigned)
            .thenComparing(Values::decimal)
            .thenComparing(Values::time)
            .thenComparingLong(Values::integer);

    private final Random random = new Random(1);

    @Test
    void theBytesSortAsTheValuesDoAndSpellThemAgain() {
        for (int i = 0; i < 20_000; i++) {
            Values one = values();
            Values other = values();

            assertThat(Integer.signum(Arrays.compareUnsigned(encoded(one), encoded(other))))
                    .as("%s and %s", one, other)
                    .isEqualTo(Integer.signum(EXPECTED.compare(one, other)));
            assertThat(OrderKey.spell(
                            encoded(one), COLUMNS.stream().map(Column::type).toList()))
                    .containsExactly(
                            one.text(),
                            one.decimal().stripTrailingZeros().toPlainString(),
                            one.time().toString(),
                            Long.toString(one.integer()));
        }
    }

    @Test
    void theStoredEncodingStaysAsItIs() {
        Values values = new Values("a", new BigDecimal("-1.50"), Instant.ofEpochSecond(1, 2), 3);

        assertThat(HexFormat.of().formatHex(encoded(values)))
                .isEqualTo(
                        "01" + "016100" + "01007ffffffececaff" + "01800000000000000100000002" + "018000000000000003");
    }

    private Values values() {
        return new Values(
                pick("", "a", "ab", "é"),
                new BigDecimal(
                        pick("0", "0.00", "1", "1.0", "1.01", "10", "0.09", "-1", "-1.01", "-10", "-0.09", "1e30")),
                Instant.ofEpochSecond(random.nextInt(3) - 1, random.nextInt(2)),
                pick(Long.MIN_VALUE, -1L, 0L, 256L, Long.MAX_VALUE));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static byte[] encoded(Values values) {
        Row row = new Row(COLUMNS);
        byte[] text = values.text().getBytes(UTF_8);
        row.setBytes(0, text, 0, text.length);
        row.setDecimal(1, values.decimal());
        Instant time = values.time();
        row.setInstant(2, time.getEpochSecond(), time.getNano());
        row.setLong(3, values.integer());
        OrderKey key = row.order();
        key.start(false, COLUMNS.size());
        IntStream.range(0, COLUMNS.size()).forEach(column -> key.add(row, column));
        return Arrays.copyOf(key.buffer(), key.length());
    }
}
