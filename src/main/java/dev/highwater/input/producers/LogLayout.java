package dev.highwater.input.producers;

import dev.highwater.storage.Entry;

/** How one producer lays out the change log of a table. */
interface LogLayout {

    /** Whether the producer wrote this file, which lies in the folder or in its {@linkplain LogFolder partitions}. */
    boolean isMarkedBy(String folder, Entry.File file);

    /** Whether an entry of the table's own folder belongs to its log. */
    boolean takes(Entry entry);

    void propose(LogFolder folder);
}
