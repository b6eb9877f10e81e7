/** What the service stands on: its home folder and its database, embedded or not. */
@NullMarked
package dev.highwater.platform;

import org.jspecify.annotations.NullMarked;
