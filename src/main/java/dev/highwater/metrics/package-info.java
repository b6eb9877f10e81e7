/** What Prometheus scrapes. A scrape reads memory only; the database is sampled in the background. */
@NullMarked
package dev.highwater.metrics;

import org.jspecify.annotations.NullMarked;
