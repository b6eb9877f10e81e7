package dev.highwater.model;

import java.time.Instant;

/**
 * The time of a state of the whole table, such as a snapshot's date.
 *
 * @param isCorrectable whether another state with this time is the same one, corrected
 */
public record StateTime(Instant at, boolean isCorrectable) {}
