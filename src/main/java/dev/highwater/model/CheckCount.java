package dev.highwater.model;

/** How many of the upserts that were read have failed a check. */
public record CheckCount(String name, Check.Severity severity, long failed) {}
