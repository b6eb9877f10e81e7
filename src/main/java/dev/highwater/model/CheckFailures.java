package dev.highwater.model;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many upserts have failed each of a table's checks, in their order. Counts that it lacks at its end are 0. */
public record CheckFailures(List<Long> counts) {

    public static final CheckFailures NONE = new CheckFailures(List.of());

    public static CheckFailures of(long[] counts) {
        return new CheckFailures(LongStream.of(counts).boxed().toList());
    }

    public CheckFailures plus(CheckFailures other) {
        return other.counts.isEmpty()
                ? this
                : new CheckFailures(IntStream.range(0, Math.max(counts.size(), other.counts.size()))
                        .mapToObj(check -> countOf(check) + other.countOf(check))
                        .toList());
    }

    public List<CheckCount> named(List<Check> checks) {
        return IntStream.range(0, checks.size())
                .mapToObj(
                        i -> new CheckCount(checks.get(i).name(), checks.get(i).severity(), countOf(i)))
                .toList();
    }

    private long countOf(int check) {
        return check < counts.size() ? counts.get(check) : 0;
    }
}
