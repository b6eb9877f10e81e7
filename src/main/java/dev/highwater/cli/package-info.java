/** The command line. A command that talks to a service starts no Spring context, and loads as few classes as it can. */
@NullMarked
package dev.highwater.cli;

import org.jspecify.annotations.NullMarked;
