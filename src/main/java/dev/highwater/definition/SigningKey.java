package dev.highwater.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.Hmac;
import java.util.Base64;
import java.util.Optional;

/** The key that a webhook's secret stands for. It signs as Standard Webhooks describes. */
public final class SigningKey {

    private static final String PREFIX = "whsec_";
    private static final int MIN_BYTES = 16;
    private static final int MAX_BYTES = 256;

    static final String FORM = "%s and a key in Base64, or a key as plain text; the key has %d to %d bytes"
            .formatted(PREFIX, MIN_BYTES, MAX_BYTES);

    private final byte[] key;

    private SigningKey(byte[] key) {
        this.key = key;
    }

    /** Empty unless the secret has the {@link #FORM}. Spaces and line ends around it do not count. */
    public static Optional<SigningKey> of(String secret) {
        String text = secret.strip();
        try {
            byte[] bytes = text.startsWith(PREFIX)
                    ? Base64.getDecoder().decode(text.substring(PREFIX.length()))
                    : text.getBytes(UTF_8);
            boolean fits = bytes.length >= MIN_BYTES && bytes.length <= MAX_BYTES;
            return fits ? Optional.of(new SigningKey(bytes)) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    /** The value of the header {@code webhook-signature}. */
    public String sign(String id, long epochSecond, String payload) {
        byte[] signature = new Hmac(key).of((id + "." + epochSecond + "." + payload).getBytes(UTF_8));
        return "v1," + Base64.getEncoder().encodeToString(signature);
    }
}
