/** Calls the API of a running service. */
@NullMarked
package dev.highwater.cli.client;

import org.jspecify.annotations.NullMarked;
