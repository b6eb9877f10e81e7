package dev.highwater.table;

import java.time.Instant;

/** A version of a file that an admin has told a table to pass over. */
public record SkippedFile(String relativePath, String version, String skippedBy, Instant skippedAt) {}
