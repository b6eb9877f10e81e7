package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.security.SecureRandom;
import java.util.Arrays;

/** What a reading makes the transform {@code hash} with. It is no record, so that no text shows the secret. */
public final class HashingKey {

    /** Random. For a table without hashes, and for readings that neither store nor show theirs. */
    public static final HashingKey THROWAWAY = new HashingKey(randomSecret());

    /** No text holds byte 0, so no value has the same hash. */
    private static final byte[] CHECKED = "\0hashing".getBytes(UTF_8);

    @JsonProperty
    private final byte[] secret;

    @JsonCreator
    private HashingKey(@JsonProperty("secret") byte[] secret) {
        this.secret = secret;
    }

    /** The service's secret is asked for only if the table needs it. */
    public static HashingKey of(TableSpec table, HashSecret service) {
        return table.hasHashes() ? new HashingKey(service.hmac().secret()) : THROWAWAY;
    }

    public TextHasher newHasher() {
        return new TextHasher(secret);
    }

    /** The same for two keys only if their secret is. It is stored, so it must not change. */
    public byte[] check() {
        return new Hmac(secret).of(CHECKED);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HashingKey key && Arrays.equals(secret, key.secret);
    }

    @Override
    public int hashCode() {
        return secret.length;
    }

    private static byte[] randomSecret() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        return secret;
    }
}
