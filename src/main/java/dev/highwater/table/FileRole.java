package dev.highwater.table;

/** What a file's rows mean. Within one hour, a later constant wins a tie. */
public enum FileRole implements WireName {
    /** Initial records, which may lack a timestamp. */
    FULL,
    /** New and changed records; also every file of a file set. */
    UPSERTS,
    DELETES
}
