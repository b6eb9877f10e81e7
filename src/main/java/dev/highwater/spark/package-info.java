/** Loads files on a Spark cluster, whose executors run the same lanes as the service does. */
@NullMarked
package dev.highwater.spark;

import org.jspecify.annotations.NullMarked;
