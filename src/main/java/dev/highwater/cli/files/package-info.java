/** Reads and writes files of definitions, and holds the commands that write them. */
@NullMarked
package dev.highwater.cli.files;

import org.jspecify.annotations.NullMarked;
