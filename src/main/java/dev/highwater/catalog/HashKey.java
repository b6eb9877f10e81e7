package dev.highwater.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.HashSecret;
import dev.highwater.model.Hmac;
import dev.highwater.platform.Home;
import java.util.function.Supplier;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** {@code HIGHWATER_HASH_KEY}, or else a secret in the home folder. */
@Component
final class HashKey implements HashSecret {

    private final Supplier<String> key;

    HashKey(Environment environment, Home home) {
        key = ServiceKeys.of(environment.getProperty("highwater.hash-key"), "HIGHWATER_HASH_KEY", home, "hash-key");
    }

    @Override
    public Hmac hmac() {
        return new Hmac(key.get().getBytes(UTF_8));
    }
}
