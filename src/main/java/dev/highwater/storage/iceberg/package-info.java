/**
 * Asks an Iceberg REST catalog. Iceberg's own client is not used, since it lets an answer choose the address of later
 * requests, their credentials and the classes to load.
 */
@NullMarked
package dev.highwater.storage.iceberg;

import org.jspecify.annotations.NullMarked;
