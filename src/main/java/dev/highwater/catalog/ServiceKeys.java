package dev.highwater.catalog;

import dev.highwater.platform.Home;
import dev.highwater.platform.StartupException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** The service's own secret keys, each of which is a setting or a file in the home folder. */
final class ServiceKeys {

    private static final int MIN_KEY_LENGTH = 16;

    private ServiceKeys() {}

    /** The file is generated when first needed: a service that needs no such key needs no home folder for it. */
    static Supplier<String> of(@Nullable String configured, String setting, Home home, String file) {
        return configured == null
                ? SingletonSupplier.of(
                        () -> longEnough(home.secret(file), home.resolve(file).toString()))
                : SingletonSupplier.of(longEnough(configured.strip(), setting));
    }

    private static String longEnough(String key, String place) {
        if (key.length() < MIN_KEY_LENGTH) {
            throw new StartupException(
                    "The secret key in %s must have at least %d characters.".formatted(place, MIN_KEY_LENGTH),
                    "Put a long random one there (openssl rand -hex 32), or remove it to have one generated.");
        }
        return key;
    }
}
