/**
 * Iceberg tables. The library reads their metadata and plans a scan; data files and delete files are read by Highwater's
 * own readers, so that an {@link dev.highwater.input.iceberg.IcebergFile} can be opened without it, as on Spark's executors.
 */
@NullMarked
package dev.highwater.input.iceberg;

import org.jspecify.annotations.NullMarked;
