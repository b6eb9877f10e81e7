package dev.highwater.refresh;

import dev.highwater.table.WireName;

enum Mode implements WireName {
    INCREMENTAL,
    FULL,
    RECOMPUTE
}
