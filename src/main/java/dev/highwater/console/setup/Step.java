package dev.highwater.console.setup;

import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import dev.highwater.table.WireName;
import java.util.stream.Stream;

/** The pages of setting up a source, in their order. */
enum Step implements WireName {
    STORAGE,
    BROWSE,
    TABLES,
    COLUMNS,
    SCHEDULE,
    SAVE;

    static Step named(String name) {
        return Stream.of(values())
                .filter(step -> step.wireName().equals(name))
                .findFirst()
                .orElseThrow(() -> new HighwaterException(ErrorCode.NOT_FOUND, "There is no such step"));
    }

    public boolean isBefore(Step other) {
        return compareTo(other) < 0;
    }
}
