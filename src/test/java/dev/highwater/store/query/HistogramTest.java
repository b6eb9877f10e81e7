package dev.highwater.store.query;

import static dev.highwater.store.query.Histogram.Kind.BOUND;
import static dev.highwater.store.query.Histogram.Kind.COMMON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.highwater.model.ColumnType;
import dev.highwater.store.query.Histogram.Bucket;
import dev.highwater.store.query.Histogram.Point;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistogramTest {

    @Test
    void commonValuesStandOnTheRowsBetweenTheBounds() {
        List<Point> points = List.of(
                new Point("1", 0.25, BOUND),
                new Point("2", 0.5, COMMON),
                new Point("3", 0, BOUND),
                new Point("4", 0.25, COMMON));

        assertThat(Histogram.of(ColumnType.INTEGER, points))
                .containsExactly(
                        new Bucket("1", "2", 0.125),
                        new Bucket("2", "3", 0.625),
                        new Bucket("3", "4", 0),
                        new Bucket("4", "4", 0.25));
    }

    @ParameterizedTest
    @CsvSource({
        "INTEGER, -9223372036854775808, 9223372036854775807, -8293372036854775808",
        "DECIMAL, 0.00, 9.99, 0.50",
        "DOUBLE, -1.7976931348623157E308, 1.7976931348623157E308, -1.6176931348623157E308",
        "DOUBLE, 0.0, 1000.0, 51.0",
        "DATE, 2024-01-01, 2024-12-31, 2024-01-20",
        "DATETIME, 1969-12-31T23:59:58.500Z, 1970-01-01T00:00:00.250Z, 1969-12-31T23:59:58.590Z"
    })
    void theBucketsReachFromTheLeastToTheGreatest(ColumnType type, String least, String greatest, String firstEdge) {
        List<Bucket> buckets = Histogram.of(type, List.of(new Point(least, 1, BOUND), new Point(greatest, 0, BOUND)));

        assertThat(buckets).hasSizeBetween(18, 20);
        assertThat(List.of(
                        buckets.get(0).from(),
                        buckets.get(0).to(),
                        buckets.get(buckets.size() - 1).to()))
                .containsExactly(least, firstEdge, greatest);
        assertThat(buckets.stream().mapToDouble(Bucket::fraction).sum()).isCloseTo(1, within(1e-9));
    }

    @Test
    void whatIsNoNumberIsLeftOut() {
        assertThat(Histogram.of(
                        ColumnType.DOUBLE, List.of(new Point("1.0", 0.5, COMMON), new Point("NaN", 0.5, COMMON))))
                .containsExactly(new Bucket("1.0", "1.0", 0.5));
    }
}
