/** Reads JSON objects: one to a line, run together, spread over lines, or in one array. */
@NamedInterface
@NullMarked
package dev.highwater.format.json;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
