package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** Makes what is remembered of an erased key. That is stored, so it must not change. For one thread. */
public final class KeyHasher {

    public static final int HASH_BYTES = 16;

    /** No text holds byte 0, so no hashed value gives the derived secret away. */
    private static final byte[] PURPOSE = "\0erasure".getBytes(UTF_8);

    private final byte[] secret;
    private final Hmac hmac;

    KeyHasher(byte[] secret) {
        this.secret = secret;
        this.hmac = new Hmac(secret);
    }

    public static KeyHasher derivedFrom(Hmac service) {
        return new KeyHasher(service.of(PURPOSE));
    }

    /** Takes a {@link KeyDigest}. */
    public byte[] hash(UUID key) {
        ByteBuffer digest = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(key.getMostSignificantBits())
                .putLong(key.getLeastSignificantBits());
        return Arrays.copyOf(hmac.of(digest.array()), HASH_BYTES);
    }

    /** The same for two hashers only if their secret is. */
    public byte[] secretCheck() {
        return hmac.of(new byte[0]);
    }

    byte[] secret() {
        return secret;
    }
}
