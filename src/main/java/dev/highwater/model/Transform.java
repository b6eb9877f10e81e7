package dev.highwater.model;

/** A change to a value's text, made before it is parsed. */
public enum Transform implements WireName {
    TRIM,
    LOWER,
    UPPER,
    EMPTY_TO_NULL,
    STRIP_NUL,
    /** Comes last, and once the text is known to be a valid string. */
    HASH
}
