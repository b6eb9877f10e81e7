package dev.highwater.store.copy;

/**
 * Where a row lies: its {@code ctid}, in the table or one of its partitions.
 *
 * @param relation numbers those from 0
 */
record RowAddress(int relation, int block, int offset) {

    static final int BITS = 61;

    /** Even a page of 32 KB has fewer rows than these bits can number. */
    private static final int OFFSET_BITS = 12;

    private static final int RELATION_BITS = BITS - Integer.SIZE - OFFSET_BITS;

    static final int MAX_RELATIONS = 1 << RELATION_BITS;

    /** Passes over any higher bits. */
    static RowAddress unpack(long packed) {
        return new RowAddress(
                (int) (packed >>> (Integer.SIZE + OFFSET_BITS)) & (MAX_RELATIONS - 1),
                (int) (packed >>> OFFSET_BITS),
                (int) packed & ((1 << OFFSET_BITS) - 1));
    }

    long packed() {
        return ((long) relation << Integer.SIZE | Integer.toUnsignedLong(block)) << OFFSET_BITS | offset;
    }
}
