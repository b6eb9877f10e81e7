/** Unpacks text files that are compressed as a whole. */
@NullMarked
package dev.highwater.format.compression;

import org.jspecify.annotations.NullMarked;
