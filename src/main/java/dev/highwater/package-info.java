/** Highwater keeps PostgreSQL tables in step with a data lake. */
@NullMarked
package dev.highwater;

import org.jspecify.annotations.NullMarked;
