package dev.highwater.format.parquet;

/**
 * Reads what a {@link ParquetCopier} has written, each block as a page. A block has fixed places for the count of its
 * entries, their two levels and their {@link ParquetStored} values. After those come the bytes that the values point to.
 */
final class ParquetCopy implements ParquetPage.Source {

    static final int BLOCK_ENTRIES = 512;
    static final int REPETITIONS_AT = Integer.BYTES;
    static final int DEFINITIONS_AT = REPETITIONS_AT + BLOCK_ENTRIES * Integer.BYTES;
    static final int VALUES_AT = DEFINITIONS_AT + BLOCK_ENTRIES * Integer.BYTES;
    static final int BYTES_AT = VALUES_AT + BLOCK_ENTRIES * Long.BYTES;

    private final ParquetSpill spill;
    private final long entries;
    private final ParquetPageBudget budget;
    private ParquetSpill.Block block;

    ParquetCopy(ParquetSpill spill, long start, long entries, ParquetPageBudget budget) {
        this.spill = spill;
        this.entries = entries;
        this.budget = budget;
        block = new ParquetSpill.Block(new byte[0], start);
    }

    long entries() {
        return entries;
    }

    @Override
    public ParquetPage next() {
        block = spill.read(block.next(), block.bytes(), budget);
        byte[] bytes = block.bytes();
        return new ParquetPage(
                ParquetStored.intAt(bytes, 0),
                new Levels(bytes, REPETITIONS_AT),
                new Levels(bytes, DEFINITIONS_AT),
                () -> new Values(bytes));
    }

    private static final class Levels implements ParquetPage.Levels {

        private final byte[] bytes;
        private int at;

        Levels(byte[] bytes, int at) {
            this.bytes = bytes;
            this.at = at;
        }

        @Override
        public void read(int[] into, int count) {
            for (int i = 0; i < count; i++) {
                into[i] = ParquetStored.intAt(bytes, at);
                at += Integer.BYTES;
            }
        }
    }

    private static final class Values extends ParquetStored {

        private final byte[] bytes;
        private int at = VALUES_AT;

        Values(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        int read(long[] into, int wanted) {
            for (int i = 0; i < wanted; i++) {
                into[i] = longAt(bytes, at);
                at += Long.BYTES;
            }
            return wanted;
        }

        @Override
        byte[] buffer() {
            return bytes;
        }
    }
}
