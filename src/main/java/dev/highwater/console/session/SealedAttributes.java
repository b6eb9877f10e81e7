package dev.highwater.console.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.highwater.catalog.SecretBox;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.support.GenericConversionService;
import org.springframework.core.serializer.support.DeserializingConverter;
import org.springframework.core.serializer.support.SerializationFailedException;
import org.springframework.core.serializer.support.SerializingConverter;

/** How a session's values are stored. They hold tokens, so they are encrypted, and no bytes but Highwater's are deserialized. */
record SealedAttributes(SecretBox secrets) {

    private static final String OWNER = "a value of a session";

    @SuppressWarnings("NullAway") // A converter may give null, which its type argument says and NullAway does not see.
    ConversionService conversions() {
        GenericConversionService conversions = new GenericConversionService();
        conversions.addConverter(Object.class, byte[].class, this::write);
        conversions.addConverter(byte[].class, Object.class, this::read);
        return conversions;
    }

    private byte[] write(Object value) {
        return seal(new SerializingConverter().convert(value));
    }

    byte[] seal(byte[] serialized) {
        return secrets.seal(Base64.getEncoder().encodeToString(serialized), OWNER)
                .getBytes(US_ASCII);
    }

    /** What another version has stored in a form that this one cannot read counts as absent. */
    private @Nullable Object read(byte[] stored) {
        try {
            return secrets.open(new String(stored, US_ASCII), OWNER)
                    .map(Base64.getDecoder()::decode)
                    .map(new DeserializingConverter(getClass().getClassLoader())::convert)
                    .orElse(null);
        } catch (SerializationFailedException ofAnotherVersion) {
            return null;
        }
    }
}
