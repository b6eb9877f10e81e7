package dev.highwater.format.typed;

import dev.highwater.format.RowFinisher;
import dev.highwater.model.Row;

/** Gives a declared column a value of the file, where nothing is lost on the way. */
@FunctionalInterface
interface Conversion {

    /**
     * Converts the value in slot 0, which is not null.
     *
     * @throws BadValue if this value has no equal in the declared type
     */
    void convert(Row value, RowFinisher target);
}
