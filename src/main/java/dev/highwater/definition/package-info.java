/**
 * Definitions as users send them. Every field may be absent, and is kept as it was sent. {@code resolve} reports each
 * fault and fills in the defaults; what it returns means something only if it has reported nothing.
 */
@NullMarked
package dev.highwater.definition;

import org.jspecify.annotations.NullMarked;
