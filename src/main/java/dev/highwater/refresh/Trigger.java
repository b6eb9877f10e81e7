package dev.highwater.refresh;

import dev.highwater.table.WireName;

/** What asked for a refresh. */
enum Trigger implements WireName {
    SCHEDULE,
    REQUEST,
    EDIT
}
