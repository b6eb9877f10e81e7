/** The web console: pages over the same services and scopes as the API. */
@NullMarked
package dev.highwater.console;

import org.jspecify.annotations.NullMarked;
