/** Everything that is SQL on users' tables and on the bookkeeping that is committed with them. */
@NullMarked
package dev.highwater.store;

import org.jspecify.annotations.NullMarked;
