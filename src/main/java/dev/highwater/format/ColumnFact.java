package dev.highwater.format;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Something that a table format's metadata makes certain of one column's values in one file. */
public sealed interface ColumnFact {

    ColumnFact ONLY_NULLS = new Constant(null);

    /** Every row has this text, or null, as with a partition value. */
    record Constant(@Nullable String text) implements ColumnFact {}

    record NoNulls() implements ColumnFact {}

    record NoNaNs() implements ColumnFact {}

    /**
     * All values but null and NaN lie between these two, inclusive. They are spelled as by {@code Row.text}, and a
     * date-time without a zone as if it were in UTC. Null leaves a side open.
     *
     * @param upper of a string, it also covers every value that starts with it
     */
    record Bounds(@Nullable String lower, @Nullable String upper) implements ColumnFact {}

    /** All values but null pass this test of their spelling, as do those in one bucket of a hash. */
    record Tested(Predicate<String> test) implements ColumnFact {}
}
