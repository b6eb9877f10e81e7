package dev.highwater.store.query;

import dev.highwater.model.ColumnType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One histogram of all of a column's values. PostgreSQL keeps two things instead: the commonest values, and bounds that
 * part the other values into runs of as many rows each.
 */
final class Histogram {

    private static final int BUCKETS = 20;
    private static final MathContext ROUND_WIDTH = new MathContext(2, RoundingMode.UP);
    private static final Set<String> ON_NO_AXIS = Set.of("NaN", "Infinity", "-Infinity", "infinity", "-infinity");

    enum Kind {
        COMMON,
        /** One of so few other values that each is a bound. */
        RARE,
        BOUND
    }

    /** @param fraction the share of the rows that have the value, or that lie between this bound and the next */
    record Point(String text, double fraction, Kind kind) {}

    record Bucket(String from, String to, double fraction) {}

    private Histogram() {}

    /** Numbers and times get buckets of one width, and other values buckets that are about as full. Takes the points in order. */
    static List<Bucket> of(ColumnType type, List<Point> points) {
        if (!type.isNumber() && !type.isTemporal()) {
            return equallyFull(points);
        }
        List<Point> finite = points.stream()
                .filter(point -> !ON_NO_AXIS.contains(point.text()))
                .toList();
        return finite.isEmpty() ? List.of() : equallyWide(type, finite);
    }

    private static List<Bucket> equallyFull(List<Point> points) {
        double full = points.stream().mapToDouble(Point::fraction).sum() / BUCKETS;
        List<Bucket> buckets = new ArrayList<>();
        int first = 0;
        double held = 0;
        for (int i = 0; i < points.size(); i++) {
            held += points.get(i).fraction();
            boolean isLast = i == points.size() - 1;
            if (isLast || (held >= full * 0.999 && points.get(i + 1).fraction() > 0 && buckets.size() < BUCKETS - 1)) {
                buckets.add(new Bucket(
                        points.get(first).text(), points.get(isLast ? i : i + 1).text(), held));
                first = i + 1;
                held = 0;
            }
        }
        return buckets;
    }

    private static List<Bucket> equallyWide(ColumnType type, List<Point> points) {
        List<BigDecimal> places =
                points.stream().map(point -> placeOf(type, point.text())).toList();
        BigDecimal least = places.get(0);
        BigDecimal range = places.get(places.size() - 1).subtract(least);
        // No edge has more decimal places than the values have, so that no bucket lies between two whole numbers.
        int scale = places.stream().mapToInt(BigDecimal::scale).max().orElseThrow();
        BigDecimal width = range.add(BigDecimal.ONE.scaleByPowerOfTen(-scale))
                .divide(BigDecimal.valueOf(BUCKETS), ROUND_WIDTH)
                .setScale(scale, RoundingMode.UP);
        double[] offsets = places.stream()
                .mapToDouble(place -> place.subtract(least)
                        .divide(width, 9, RoundingMode.DOWN)
                        .doubleValue())
                .toArray();
        double[] fractions = fill(points, offsets);
        List<Bucket> buckets = new ArrayList<>();
        String from = points.get(0).text();
        for (int i = 0; i < fractions.length; i++) {
            String to = i == fractions.length - 1
                    ? points.get(points.size() - 1).text()
                    : textOf(type, least.add(width.multiply(BigDecimal.valueOf(i + 1L))));
            buckets.add(new Bucket(from, to, fractions[i]));
            from = to;
        }
        return buckets;
    }

    /**
     * Takes the rows between two bounds to lie evenly.
     *
     * @param offsets of the points from the least, in buckets
     */
    private static double[] fill(List<Point> points, double[] offsets) {
        double[] fractions = new double[(int) offsets[offsets.length - 1] + 1];
        double nextBound = -1;
        for (int i = points.size() - 1; i >= 0; i--) {
            Point point = points.get(i);
            double start = offsets[i];
            if (point.kind() != Kind.BOUND || nextBound <= start) {
                fractions[(int) start] += point.fraction();
            } else {
                for (int bucket = (int) start; bucket < nextBound; bucket++) {
                    double overlap = Math.min(nextBound, bucket + 1) - Math.max(start, bucket);
                    fractions[bucket] += point.fraction() * overlap / (nextBound - start);
                }
            }
            nextBound = point.kind() == Kind.BOUND ? start : nextBound;
        }
        return fractions;
    }

    private static BigDecimal placeOf(ColumnType type, String text) {
        return switch (type) {
            case DATE -> BigDecimal.valueOf(LocalDate.parse(text).toEpochDay());
            case DATETIME -> {
                Instant time = Instant.parse(text);
                yield BigDecimal.valueOf(time.getEpochSecond())
                        .add(BigDecimal.valueOf(time.getNano(), 9).stripTrailingZeros());
            }
            case DOUBLE -> new BigDecimal(text).stripTrailingZeros();
            default -> new BigDecimal(text);
        };
    }

    private static String textOf(ColumnType type, BigDecimal place) {
        return switch (type) {
            case DATE -> LocalDate.ofEpochDay(place.longValue()).toString();
            case DATETIME ->
                Instant.ofEpochSecond(
                                place.longValue(),
                                place.remainder(BigDecimal.ONE)
                                        .movePointRight(9)
                                        .longValue())
                        .toString();
            case DOUBLE -> Double.toString(place.doubleValue());
            default -> place.toPlainString();
        };
    }
}
