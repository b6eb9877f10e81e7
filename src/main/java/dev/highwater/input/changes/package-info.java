/** Change logs: files of records that each carry their operation. */
@NullMarked
package dev.highwater.input.changes;

import org.jspecify.annotations.NullMarked;
