package dev.highwater.format.infer;

/** What one value looks like, taken by itself. */
public enum ValueKind {
    BLANK,
    /** Such as NULL, without quotes. */
    NULL_WORD,
    /** The same in quotes, which is null only in a column that could not take it as text. */
    QUOTED_NULL_WORD,
    TEXT,
    /** Not UTF-8, or with control characters. */
    BYTES,
    /** Digits that a number would change or could not hold: {@code 042}, a phone number, twenty digits. */
    CODE,
    INTEGER,
    /** {@code 1 234} or {@code (5)}: an amount, or else a phone number or a footnote. */
    ORNATE,
    /** A number only if the decimal separator is a point. */
    POINT,
    /** A number only if it is a comma. */
    COMMA,
    /** {@code 1.234}: a number either way, but not the same. */
    OPEN_POINT,
    /** {@code 1,234}, likewise. */
    OPEN_COMMA,
    NON_FINITE,
    /** Spelled out, as both numbers and times have it. */
    INFINITY,
    BOOLEAN,
    /** A word or letter that may mean true or false, as {@code N} does, unless it means north. */
    FLAG,
    GUID,
    DATE,
    DATETIME;

    public boolean isMissing() {
        return this == BLANK || this == NULL_WORD || this == QUOTED_NULL_WORD || this == NON_FINITE || this == INFINITY;
    }

    /** Whether it would be an odd name for a column. */
    public boolean isTyped() {
        return !isMissing() && this != TEXT && this != BYTES && this != FLAG;
    }
}
