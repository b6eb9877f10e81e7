/** Who may do what: tokens, JWTs, their scopes and sources, and the origins of front ends. */
@NullMarked
package dev.highwater.access;

import org.jspecify.annotations.NullMarked;
