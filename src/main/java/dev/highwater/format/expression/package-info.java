/** Evaluates the expressions of computed columns, with the results that PostgreSQL gives. None of it is ever sent there. */
@NamedInterface
@NullMarked
package dev.highwater.format.expression;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.NamedInterface;
