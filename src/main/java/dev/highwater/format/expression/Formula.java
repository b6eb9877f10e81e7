package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Row;

/** A computed column's expression, ready for rows. */
public interface Formula {

    /**
     * Sets the column from the row's others, or throws {@link BadValue}.
     *
     * @param parser the column's own, which has its transforms and its default
     */
    void compute(Row row, ValueParser parser);
}
