/** Gives the values of files that carry their own types, such as Parquet's, to the declared columns without loss. */
@NamedInterface
@NullMarked
package dev.highwater.format.typed;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
