package dev.highwater.refresh;

import dev.highwater.table.WireName;

public enum Mode implements WireName {
    INCREMENTAL,
    FULL,
    RECOMPUTE,
    VERIFY
}
