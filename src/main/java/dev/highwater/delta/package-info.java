/** Reads the log of a Delta table with Delta Kernel: which data files a version has, and how each is to be read. */
@NullMarked
package dev.highwater.delta;

import org.jspecify.annotations.NullMarked;
