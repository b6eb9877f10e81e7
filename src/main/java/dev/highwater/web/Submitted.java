package dev.highwater.web;

import dev.highwater.table.Violations;

/**
 * A request body together with what is wrong with its shape. Unknown fields and values of the wrong type have been
 * reported and left out, so that the handler can add its own findings and refuse them all at once.
 */
public record Submitted<T>(T value, Violations violations) {}
