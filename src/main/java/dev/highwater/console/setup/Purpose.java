package dev.highwater.console.setup;

import java.util.List;

/** What a source's steps are gone through for. */
enum Purpose {
    NEW_SOURCE(List.of(Step.values())),
    EDIT_SOURCE(List.of(Step.STORAGE, Step.SCHEDULE, Step.SAVE)),
    ADD_TABLES(List.of(Step.BROWSE, Step.TABLES, Step.COLUMNS, Step.SAVE));

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
    private final List<Step> steps;

    Purpose(List<Step> steps) {
        this.steps = steps;
    }

    public List<Step> steps() {
        return steps;
    }
}
