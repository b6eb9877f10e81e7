/** Turns the bytes of files into typed rows. Knows nothing of Spring or SQL. */
@NullMarked
package dev.highwater.format;

import org.jspecify.annotations.NullMarked;
