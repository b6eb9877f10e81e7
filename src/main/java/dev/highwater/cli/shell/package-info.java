/** What a command gets from the shell, and how it answers. */
@NullMarked
@NamedInterface
package dev.highwater.cli.shell;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
