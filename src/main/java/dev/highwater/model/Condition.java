package dev.highwater.model;

import java.util.List;

/**
 * A test of one column. As in SQL, a null matches nothing but {@code isNull} and {@code isDistinctFrom}.
 * Strings compare as UTF-8 bytes, and date-times to the microsecond.
 *
 * @param values the operands as text: none for the null tests, one or more for {@code in} and {@code notIn}, otherwise one
 */
public record Condition(String column, Op op, List<String> values) {

    public enum Op implements WireName {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE,
        IN,
        IS_NULL,
        NOT_NULL,
        IS_DISTINCT_FROM,
        NOT_IN,
        /** The whole of a string, against a {@link BoundedPattern}. Only Java evaluates it. */
        MATCHES;

        public boolean takesList() {
            return this == IN || this == NOT_IN;
        }

        public boolean holdsForNull() {
            return this == IS_NULL || this == IS_DISTINCT_FROM;
        }
    }
}
