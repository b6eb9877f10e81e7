package dev.highwater.model;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA-256 under one secret. For one thread. */
public final class Hmac {

    private static final String ALGORITHM = "HmacSHA256";

    private final byte[] secret;
    private final Mac mac;

    public Hmac(byte[] secret) {
        this.secret = secret;
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has " + ALGORITHM, e);
        }
    }

    public byte[] of(byte[] message) {
        return mac.doFinal(message);
    }

    byte[] secret() {
        return secret;
    }
}
