package dev.highwater.model;

/** How text spells the bytes of a binary column. */
public enum BinaryEncoding implements WireName {
    HEX,
    BASE64
}
