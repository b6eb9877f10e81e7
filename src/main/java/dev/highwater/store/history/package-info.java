/** Writes a table's history: every version of each row, in a table beside the user's. */
@NamedInterface
@NullMarked
package dev.highwater.store.history;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
