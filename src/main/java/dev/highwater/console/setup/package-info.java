/** The console's forms for definitions: setting up a source step by step, and editing a table. */
@NullMarked
package dev.highwater.console.setup;

import org.jspecify.annotations.NullMarked;
