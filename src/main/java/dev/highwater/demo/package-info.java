/** The profile {@code demo}: a small lake, loaded through the HTTP API as any client would. */
@NullMarked
package dev.highwater.demo;

import org.jspecify.annotations.NullMarked;
