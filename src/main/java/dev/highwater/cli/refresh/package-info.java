/** Starts refreshes, follows them, and tells the state of tables. */
@NullMarked
package dev.highwater.cli.refresh;

import org.jspecify.annotations.NullMarked;
