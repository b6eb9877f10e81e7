package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * HMAC-SHA-256 in lower-case hexadecimal. The two digests of RFC 2104 are spelled out, because the JDK's {@code Mac}
 * allocates for each value. For one thread.
 */
public final class TextHasher {

    public static final int HASH_CHARS = 64;
    private static final int BLOCK_BYTES = 64;
    private static final int DIGEST_BYTES = 32;
    private static final byte[] DIGITS = "0123456789abcdef".getBytes(UTF_8);
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{" + HASH_CHARS + "}");

    private final MessageDigest sha256;
    private final byte[] innerPad = new byte[BLOCK_BYTES];

    /** The outer pad, and after it the inner digest. */
    private final byte[] outer = new byte[BLOCK_BYTES + DIGEST_BYTES];

    private final byte[] digest = new byte[DIGEST_BYTES];
    private final byte[] spelled = new byte[HASH_CHARS];

    TextHasher(byte[] secret) {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
        byte[] key = Arrays.copyOf(secret.length > BLOCK_BYTES ? sha256.digest(secret) : secret, BLOCK_BYTES);
        for (int i = 0; i < BLOCK_BYTES; i++) {
            innerPad[i] = (byte) (key[i] ^ 0x36);
            outer[i] = (byte) (key[i] ^ 0x5c);
        }
    }

    public static boolean looksLikeHash(String text) {
        return HASH.matcher(text).matches();
    }

    /** The result is overwritten by the next. */
    public byte[] hash(byte[] text, int offset, int length) {
        try {
            sha256.update(innerPad);
            sha256.update(text, offset, length);
            sha256.digest(outer, BLOCK_BYTES, DIGEST_BYTES);
            sha256.update(outer);
            sha256.digest(digest, 0, DIGEST_BYTES);
        } catch (DigestException e) {
            throw new IllegalStateException("Each digest has its room", e);
        }
        for (int i = 0; i < DIGEST_BYTES; i++) {
            spelled[2 * i] = DIGITS[(digest[i] >> 4) & 0xF];
            spelled[2 * i + 1] = DIGITS[digest[i] & 0xF];
        }
        return spelled;
    }
}
