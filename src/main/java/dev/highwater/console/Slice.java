package dev.highwater.console;

import java.util.List;

/**
 * One page of a list that is read whole.
 *
 * @param number from 1
 * @param offset how many items come before this page
 */
record Slice<T>(List<T> items, int number, int pages, int offset, int total) {

    /** A page that does not exist gives the nearest one that does. */
    static <T> Slice<T> of(List<T> all, int wanted, int size) {
        int pages = Math.max(1, (all.size() + size - 1) / size);
        int number = Math.max(1, Math.min(wanted, pages));
        int offset = (number - 1) * size;
        return new Slice<>(all.subList(offset, Math.min(offset + size, all.size())), number, pages, offset, all.size());
    }
}
