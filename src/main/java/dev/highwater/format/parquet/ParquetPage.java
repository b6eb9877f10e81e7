package dev.highwater.format.parquet;

import java.io.IOException;
import java.util.function.Supplier;

/**
 * A data page, valid until the next one of its column is read.
 *
 * @param entries how many levels it has of each kind, which is its values and its nulls together
 * @param values asked only if there is one, since writers leave the section out of a page of nulls
 */
record ParquetPage(int entries, Levels repetition, Levels definition, Supplier<ParquetStored> values) {

    interface Source {

        /** The next page that has entries. */
        ParquetPage next() throws IOException;
    }

    interface Levels {

        /** Of a leaf whose levels are all zero. It leaves the array as it is. */
        Levels NONE = (into, count) -> {};

        void read(int[] into, int count);
    }
}
