/** Recognises what other products write, and proposes plain definitions for it. Only discovery knows their names. */
@NullMarked
package dev.highwater.input.producers;

import org.jspecify.annotations.NullMarked;
