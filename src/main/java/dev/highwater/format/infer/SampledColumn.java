package dev.highwater.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One column of a {@link FileSample}. Its values are not kept: only their profile, and a fingerprint of each. */
public final class SampledColumn {

    /** The fingerprint of a null, and of blank text. */
    public static final long NOTHING = 0;

    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final String name;
    private @Nullable ColumnType storedType;
    private final @Nullable StoreAs storeAs;
    private boolean keepsNumbers;
    private final boolean holdsOnlyNulls;
    private ValueProfile profile = new ValueProfile();
    private long[] fingerprints = new long[16];
    private int size;
    private int timesLeftOff;

    public SampledColumn(String name, @Nullable ColumnType storedType) {
        this(name, storedType, null, /* holdsOnlyNulls= */ false);
    }

    public SampledColumn(
            String name, @Nullable ColumnType storedType, @Nullable StoreAs storeAs, boolean holdsOnlyNulls) {
        this.storeAs = storeAs;
        this.holdsOnlyNulls = holdsOnlyNulls;
        this.name = name;
        this.storedType = storedType;
    }

    public String name() {
        return name;
    }

    /** The same values, once they are all added. */
    public SampledColumn named(String other) {
        SampledColumn same = new SampledColumn(other, storedType, storeAs, holdsOnlyNulls);
        same.profile = profile;
        same.fingerprints = fingerprints;
        same.size = size;
        same.timesLeftOff = timesLeftOff;
        return same;
    }

    /** The type that its file gives it; null where the file has only text, whose type is to be inferred. */
    public @Nullable ColumnType storedType() {
        return storedType;
    }

    /**
     * For a format that shows its types only in its values, once those have been added. Its numbers are proposed as numbers,
     * even where they look like times.
     */
    public void takeAsWritten(@Nullable ColumnType shown) {
        storedType = shown;
        keepsNumbers = true;
    }

    /** What its file's schema suggests, if anything. */
    public @Nullable StoreAs storeAs() {
        return storeAs;
    }

    public boolean keepsNumbers() {
        return keepsNumbers;
    }

    /** Whether its file says so of all its rows, sampled or not. */
    public boolean holdsOnlyNulls() {
        return holdsOnlyNulls;
    }

    public ValueProfile profile() {
        return profile;
    }

    /** Equal values have equal fingerprints, even 1 and 1.0, and others next to never. */
    public long fingerprint(int row) {
        return fingerprints[row];
    }

    public LongStream fingerprints() {
        return Arrays.stream(fingerprints, 0, size);
    }

    /** How many records ended before this column. */
    public int timesLeftOff() {
        return timesLeftOff;
    }

    public void add(byte[] text, int from, int to, boolean quoted) {
        ValueKind kind = profile.add(text, from, to, quoted);
        String standard = profile.standardOfLast();
        if (kind == ValueKind.BLANK || kind == ValueKind.NULL_WORD) {
            append(NOTHING);
        } else {
            append(standard == null ? hash(text, from, to) : fingerprintOf(standard));
        }
    }

    public static long fingerprintOf(String value) {
        byte[] text = value.getBytes(UTF_8);
        return hash(text, 0, text.length);
    }

    /** The fingerprint of several values in their order, from that of those before the last. */
    public static long combine(long before, long last) {
        return Long.rotateLeft(before * MIXER, Integer.SIZE) + last;
    }

    public void addNull() {
        append(NOTHING);
    }

    public void addLeftOff() {
        timesLeftOff++;
        addNull();
    }

    /** Drops what only adding needs: the samples of all a table's files are held at once. */
    void finish() {
        fingerprints = Arrays.copyOf(fingerprints, size);
        profile.finish();
    }

    private static long hash(byte[] text, int from, int to) {
        long hash = FNV_OFFSET;
        for (int at = from; at < to; at++) {
            hash = (hash ^ text[at]) * FNV_PRIME;
        }
        return hash;
    }

    private void append(long fingerprint) {
        if (size == fingerprints.length) {
            fingerprints = Arrays.copyOf(fingerprints, 2 * size + 1);
        }
        fingerprints[size++] = fingerprint;
    }
}
