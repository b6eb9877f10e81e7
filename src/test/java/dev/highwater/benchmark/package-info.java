/** Times the packaged service beside plain PostgreSQL. It is no part of the test suite: see {@link Benchmark}. */
@NullMarked
package dev.highwater.benchmark;

import org.jspecify.annotations.NullMarked;
