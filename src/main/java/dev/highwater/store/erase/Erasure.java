package dev.highwater.store.erase;

import java.util.List;

/**
 * What an erasure has to tell.
 *
 * @param keyCount how many keys it was asked to erase
 * @param files those that were known to hold one of them, by path, and no more than {@link #MAX_FILES}
 * @param fileCount how many such files there are in all
 */
public record Erasure(int keyCount, List<String> files, int fileCount) {

    public static final int MAX_FILES = 1000;
}
