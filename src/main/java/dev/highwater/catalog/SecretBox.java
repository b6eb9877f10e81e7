package dev.highwater.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.platform.Home;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Encrypts the secrets that are stored. Each is bound to its owner, so it is of no use in another's row. */
@Component
public final class SecretBox {

    private static final String FILE_NAME = "secret-key";

    /** Stands for AES-256-GCM under the SHA-256 of the key, and the nonce and ciphertext in Base64. */
    private static final String FORMAT = "v1:";

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Supplier<String> key;

    SecretBox(Environment environment, Home home) {
        key = ServiceKeys.of(environment.getProperty("highwater.secret-key"), "HIGHWATER_SECRET_KEY", home, FILE_NAME);
    }

    public String seal(String secret, String owner) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce, owner).doFinal(secret.getBytes(UTF_8));
            ByteBuffer sealed = ByteBuffer.allocate(nonce.length + encrypted.length);
            return FORMAT
                    + Base64.getEncoder()
                            .encodeToString(sealed.put(nonce).put(encrypted).array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has AES-GCM", e);
        }
    }

    /** The stored text if no secret or the same was sent, so that a PUT which changes nothing writes nothing. */
    @Nullable
    String reseal(@Nullable String sent, @Nullable String stored, String owner) {
        if (sent == null) {
            return stored;
        }
        String secret = sent.strip();
        boolean same = stored != null && open(stored, owner).equals(Optional.of(secret));
        return same ? stored : seal(secret, owner);
    }

    /** Empty if it was sealed with another key or for another owner, or has been altered. */
    public Optional<String> open(String sealed, String owner) {
        try {
            byte[] bytes =
                    Base64.getDecoder().decode(sealed.startsWith(FORMAT) ? sealed.substring(FORMAT.length()) : "");
            if (bytes.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
                return Optional.empty();
            }
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), owner);
            return Optional.of(new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String owner) throws GeneralSecurityException {
        byte[] derived = MessageDigest.getInstance("SHA-256").digest(key.get().getBytes(UTF_8));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(derived, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(owner.getBytes(UTF_8));
        return cipher;
    }
}
