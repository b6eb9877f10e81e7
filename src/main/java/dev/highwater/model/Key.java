package dev.highwater.model;

import java.util.List;
import java.util.UUID;

/**
 * One value of a table's primary key.
 *
 * @param values a text for each column, which PostgreSQL can cast to that column's type
 * @param digest its {@link KeyDigest}
 */
public record Key(List<String> values, UUID digest) {}
