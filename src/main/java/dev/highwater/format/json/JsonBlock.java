package dev.highwater.format.json;

/**
 * Whole records from a file's text, with nothing but white space between them.
 *
 * @param firstLine where the text starts, counted as if no two records started on one line
 * @param isOfLines whether the file has its records on single lines, so that reading can go on after a broken one
 */
@SuppressWarnings("ArrayRecordComponent") // The buffer is lent, and blocks are never compared.
record JsonBlock(byte[] text, int length, long firstLine, boolean isOfLines) {}
