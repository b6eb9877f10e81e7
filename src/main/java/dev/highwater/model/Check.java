package dev.highwater.model;

/** A condition that each upsert should meet. */
public record Check(String name, Condition condition, Severity severity) {

    public enum Severity implements WireName {
        /** Makes a bad row. */
        ERROR,
        /** Is only counted. */
        WARN
    }

    public boolean rejects() {
        return severity == Severity.ERROR;
    }
}
