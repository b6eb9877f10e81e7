package dev.highwater.format;

import dev.highwater.model.Operation;
import java.util.function.LongPredicate;

/** What a table format makes of the rows of one of its files, by their position from 0. Thread-safe. */
public interface RowSelection {

    RowSelection ALL = position -> Operation.UPSERT;

    /** {@code UPSERT}, {@code RETRACT}, or {@code IGNORE} for a row that is left out. */
    Operation of(long position);

    /** A position from this one on, before which all rows are left out and need not be decoded. */
    default long next(long position) {
        return position;
    }

    static RowSelection without(LongPredicate isDeleted) {
        return position -> isDeleted.test(position) ? Operation.IGNORE : Operation.UPSERT;
    }

    /** The rows of a half-open range. */
    record Range(long first, long end) implements RowSelection {

        @Override
        public Operation of(long position) {
            return position >= first && position < end ? Operation.UPSERT : Operation.IGNORE;
        }

        @Override
        public long next(long position) {
            return position < end ? Math.max(position, first) : Long.MAX_VALUE;
        }
    }
}
