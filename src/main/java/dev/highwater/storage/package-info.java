/** Lists and opens the files of a lake. */
@NullMarked
package dev.highwater.storage;

import org.jspecify.annotations.NullMarked;
