/** The sources and tables that admins have defined, and their routes. */
@NullMarked
package dev.highwater.catalog;

import org.jspecify.annotations.NullMarked;
