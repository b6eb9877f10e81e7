/** Streams the text of a file as UTF-8 through buffers of a bounded size, for the formats that are text. */
@NamedInterface
@NullMarked
package dev.highwater.format.text;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
