/** Takes all that is known of some keys out of the database. */
@NamedInterface
@NullMarked
package dev.highwater.store.erase;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
