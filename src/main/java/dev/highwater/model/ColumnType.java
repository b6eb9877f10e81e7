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

    /** The narrowest type for the values of both. */
    public ColumnType widenedTo(ColumnType other) {
        if (this == other) {
            return this;
        }
        if (isNumber() && other.isNumber()) {
            return this == DOUBLE || other == DOUBLE ? DOUBLE : DECIMAL;
        }
        return isTemporal() && other.isTemporal() ? DATETIME : STRING;
    }

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == DOUBLE;
    }

    public boolean isTemporal() {
        return this == DATE || this == DATETIME;
    }
}
