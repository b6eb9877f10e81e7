/** Writes the change feed: the net effect of each commit, in a table beside the user's. */
@NamedInterface
@NullMarked
package dev.highwater.store.feed;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
