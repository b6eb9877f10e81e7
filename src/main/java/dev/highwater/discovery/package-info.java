/** Looks into a lake before any table is defined: browses it, proposes definitions, and previews their rows. */
@NullMarked
package dev.highwater.discovery;

import org.jspecify.annotations.NullMarked;
