package dev.highwater.model;

/**
 * A declared column that the table does not hold.
 *
 * @param position among all declared columns, from 0
 */
public record UnstoredColumn(Column column, int position) {}
