/** Keeps the console's sessions in the database, so that any instance can answer any browser. */
@NullMarked
package dev.highwater.console.session;

import org.jspecify.annotations.NullMarked;
