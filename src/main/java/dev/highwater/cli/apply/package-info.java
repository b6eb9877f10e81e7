/** The commands {@code plan} and {@code apply}. */
@NullMarked
package dev.highwater.cli.apply;

import org.jspecify.annotations.NullMarked;
