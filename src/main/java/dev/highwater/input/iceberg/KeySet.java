package dev.highwater.input.iceberg;

import java.util.Arrays;
import java.util.zip.CRC32C;

/** A set of {@link KeyBytes} in a few arrays, which takes a quarter of the memory that objects would. Once filled, any thread may ask it. */
final class KeySet {

    /** Spreads a checksum over the upper bits, which choose the slot. */
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private byte[] keys = new byte[256];

    /** Key n lies between the nth of these and the next. */
    private int[] bounds = new int[16];

    /** Each is a key's hash and then its number from 1, or 0 if it is free. At most half are taken. */
    private long[] slots = new long[32];

    private int size;

    long bytes() {
        return keys.length + (long) bounds.length * Integer.BYTES + (long) slots.length * Long.BYTES;
    }

    boolean contains(KeyBytes key) {
        return slots[slotOf(hashOf(key), key.bytes(), 0, key.length())] != 0;
    }

    void add(KeyBytes key) {
        add(hashOf(key), key.bytes(), 0, key.length());
    }

    void addAll(KeySet other) {
        // Keys that come in the order of their hashes would pile up in a table that is still too small for them.
        makeRoom(size + other.size);
        for (long slot : other.slots) {
            if (slot != 0) {
                add(hashIn(slot), other.keys, other.bounds[(int) slot - 1], other.bounds[(int) slot]);
            }
        }
    }

    private void add(int hash, byte[] key, int from, int to) {
        makeRoom(size + 1);
        int slot = slotOf(hash, key, from, to);
        if (slots[slot] != 0) {
            return;
        }
        int end = bounds[size] + to - from;
        if (end > keys.length) {
            keys = Arrays.copyOf(keys, end + end / 2);
        }
        System.arraycopy(key, from, keys, bounds[size], to - from);
        bounds[++size] = end;
        slots[slot] = (long) hash << Integer.SIZE | size;
    }

    /** The one that holds the key, or else the free one that is to. */
    private int slotOf(int hash, byte[] key, int from, int to) {
        int slot = firstSlot(hash);
        for (long held = slots[slot]; held != 0; held = slots[slot]) {
            if (hashIn(held) == hash
                    && Arrays.equals(keys, bounds[(int) held - 1], bounds[(int) held], key, from, to)) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private void makeRoom(int count) {
        if (count >= bounds.length) {
            bounds = Arrays.copyOf(bounds, count + count / 2);
        }
        if (count <= slots.length / 2) {
            return;
        }
        long[] former = slots;
        slots = new long[4 * Integer.highestOneBit(count - 1)];
        for (long held : former) {
            if (held != 0) {
                int slot = firstSlot(hashIn(held));
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = held;
            }
        }
    }

    private int firstSlot(int hash) {
        return hash >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
    }

    private static int hashIn(long slot) {
        return (int) (slot >>> Integer.SIZE);
    }

    private static int hashOf(KeyBytes key) {
        CRC32C checksum = new CRC32C();
        checksum.update(key.bytes(), 0, key.length());
        return (int) checksum.getValue() * GOLDEN_RATIO;
    }
}
