/** Who may call the API: the admin token, and the origins of front ends. */
@NullMarked
package dev.highwater.access;

import org.jspecify.annotations.NullMarked;
