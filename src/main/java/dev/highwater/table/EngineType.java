package dev.highwater.table;

/** Where files are read. */
public enum EngineType implements WireName {
    LOCAL,
    SPARK
}
