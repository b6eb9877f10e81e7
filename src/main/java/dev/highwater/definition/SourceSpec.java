package dev.highwater.definition;

import java.nio.file.Path;

/**
 * A source's definition after validation, with its defaults filled in.
 *
 * @param parallelism how many of its files are read at once
 */
public record SourceSpec(String name, Path folder, Schedule schedule, int parallelism) {}
