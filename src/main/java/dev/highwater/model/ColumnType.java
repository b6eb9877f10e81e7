package dev.highwater.model;

public enum ColumnType implements WireName {
    STRING,
    INTEGER,
    DECIMAL,
    DOUBLE,
    BOOLEAN,
    DATE,
    DATETIME,
    GUID,
    JSON,
    BINARY;

    /** A decimal can too, if its column has a precision: that gives each value one spelling. */
    public boolean canBeKey() {
        return this == STRING || this == INTEGER || this == GUID || isTemporal();
    }

    public boolean isTemporal() {
        return this == DATE || this == DATETIME;
    }
}
