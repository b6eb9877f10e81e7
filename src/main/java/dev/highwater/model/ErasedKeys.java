package dev.highwater.model;

import static dev.highwater.model.KeyHasher.HASH_BYTES;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Predicate;

/** The keys that have been erased from a table, as far as their hashes tell. */
public final class ErasedKeys {

    public static final ErasedKeys NONE = new ErasedKeys(new byte[0], new byte[0]);

    @JsonProperty
    private final byte[] secret;

    @JsonProperty
    private final byte[] hashes;

    @JsonCreator
    private ErasedKeys(@JsonProperty("secret") byte[] secret, @JsonProperty("hashes") byte[] hashes) {
        this.secret = secret;
        this.hashes = hashes;
    }

    /** Takes the hashes in one array, in ascending order. */
    public static ErasedKeys of(KeyHasher hasher, byte[] hashes) {
        return new ErasedKeys(hasher.secret(), hashes);
    }

    public boolean any() {
        return hashes.length > 0;
    }

    /** Tests a {@link KeyDigest}. For one thread. */
    public Predicate<UUID> matcher() {
        if (!any()) {
            return key -> false;
        }
        KeyHasher hasher = new KeyHasher(secret);
        return key -> contains(hasher.hash(key));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ErasedKeys keys
                && Arrays.equals(secret, keys.secret)
                && Arrays.equals(hashes, keys.hashes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(hashes);
    }

    private boolean contains(byte[] hash) {
        int low = 0;
        int high = hashes.length / HASH_BYTES;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order =
                    Arrays.compareUnsigned(hashes, middle * HASH_BYTES, (middle + 1) * HASH_BYTES, hash, 0, HASH_BYTES);
            if (order == 0) {
                return true;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return false;
    }
}
