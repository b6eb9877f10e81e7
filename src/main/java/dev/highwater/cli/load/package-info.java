/** The command {@code load}, which starts an instance of its own, loads a folder through it, and ends. */
@NullMarked
package dev.highwater.cli.load;

import org.jspecify.annotations.NullMarked;
