/**
 * Reads Avro's container files, with a part for each run of blocks. The library decodes no records: its
 * readers allocate what a file announces, load the classes that a schema names, and take a cut-off block for the end.
 */
@NamedInterface
@NullMarked
package dev.highwater.format.avro;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
