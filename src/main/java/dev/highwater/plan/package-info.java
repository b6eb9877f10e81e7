/** Decides which files a refresh reads, from a listing, the ledger and the time. Changes nothing. */
@NullMarked
package dev.highwater.plan;

import org.jspecify.annotations.NullMarked;
