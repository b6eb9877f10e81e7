/** Exports of a whole table, of which the newest counts. */
@NullMarked
package dev.highwater.input.snapshots;

import org.jspecify.annotations.NullMarked;
