/** Lists the files that path patterns pick, for file sets, change logs and snapshots. */
@NullMarked
package dev.highwater.input.pattern;

import org.jspecify.annotations.NullMarked;
