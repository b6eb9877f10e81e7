/** The queue of refreshes, the schedule that feeds it, the workers that empty it, and what front ends see of them. */
@NullMarked
package dev.highwater.refresh;

import org.jspecify.annotations.NullMarked;
