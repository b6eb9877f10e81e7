package dev.highwater.console;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ColumnType;
import dev.highwater.store.query.Profile;
import dev.highwater.store.query.Profile.ColumnProfile;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column's profile as it is drawn. Numbers and times have a histogram, unless a list of their values says more.
 *
 * @param min null, as is {@code max}, where the sample has none
 */
record ColumnFigure(
        ColumnProfile column,
        @Nullable String min,
        @Nullable String max,
        List<Bar> histogram,
        List<Bar> commonest) {

    private static final int MAX_COMMONEST = 5;

    /** A bucket with any rows stays visible beside one that has nearly all. */
    private static final double MIN_SIZE = 3;

    /** @param size in percent of the greatest bar beside it */
    record Bar(String label, double fraction, double size) {}

    static ColumnFigure of(ColumnProfile column) {
        ColumnType type = column.type();
        boolean hasFewValues =
                !column.commonValues().isEmpty() && requireNonNullElse(column.distinct(), 0L) <= MAX_COMMONEST;
        boolean hasAxis = (type.isNumber() || type.isTemporal()) && !hasFewValues;
        return new ColumnFigure(
                column,
                column.min() == null ? null : Cell.textOf(column.min(), type),
                column.max() == null ? null : Cell.textOf(column.max(), type),
                bars(
                        hasAxis ? column.histogram() : List.of(),
                        bucket -> "From " + Cell.textOf(bucket.from(), type),
                        Profile.Bucket::fraction),
                bars(
                        column.commonValues().stream().limit(MAX_COMMONEST).toList(),
                        common -> Cell.textOf(common.value(), type),
                        Profile.CommonValue::fraction));
    }

    private static <T> List<Bar> bars(List<T> parts, Function<T, String> label, ToDoubleFunction<T> fraction) {
        double greatest = parts.stream().mapToDouble(fraction).max().orElse(0);
        return parts.stream()
                .map(part -> {
                    double share = fraction.applyAsDouble(part);
                    double size = share == 0 ? 0 : Math.max(MIN_SIZE, Math.rint(100 * share / greatest));
                    return new Bar(label.apply(part), share, size);
                })
                .toList();
    }
}
