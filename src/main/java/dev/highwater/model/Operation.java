package dev.highwater.model;

/** What a record of a file does to its key. Without a key, every record is an upsert. */
public enum Operation implements WireName {
    UPSERT,
    /** Only the key of such a record is read, and what ranks it. */
    DELETE,
    /** Deletes every key whose deciding change ranks before it. Only what ranks it is read. */
    TRUNCATE,
    /** Takes back a row that its file gave before, and that a table format has deleted since. */
    RETRACT,
    /** No change at all, such as a heartbeat. It gets no further than its reader. */
    IGNORE
}
