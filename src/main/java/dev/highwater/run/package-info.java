/** One table's refresh, from the listing to the commit. Each kind of refresh is a class that reads like its rules. */
@NullMarked
package dev.highwater.run;

import org.jspecify.annotations.NullMarked;
