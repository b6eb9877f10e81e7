/** What the tests of all packages share. */
@NullMarked
package dev.highwater.testing;

import org.jspecify.annotations.NullMarked;
