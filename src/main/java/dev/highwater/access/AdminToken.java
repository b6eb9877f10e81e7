package dev.highwater.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.platform.Home;
import dev.highwater.platform.StartupException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The token that may do everything: the configured one, else one that is generated into the home folder. */
@Component
public final class AdminToken {

    private static final Logger log = LoggerFactory.getLogger(AdminToken.class);

    private static final String FILE_NAME = "admin-token";
    private static final int MIN_LENGTH = 16;
    private static final Pattern FITS_A_HEADER = Pattern.compile("\\p{Graph}*");

    private final String value;
    private final @Nullable Path file;

    AdminToken(Environment environment, Home home) {
        String configured = environment.getProperty("highwater.admin-token");
        file = configured == null ? home.resolve(FILE_NAME) : null;
        value = configured == null ? home.secret(FILE_NAME) : configured.strip();
        if (value.length() < MIN_LENGTH || !FITS_A_HEADER.matcher(value).matches()) {
            throw new StartupException(
                    "The admin token in %s must have at least %d characters, all ASCII and none a space."
                            .formatted(file == null ? "HIGHWATER_ADMIN_TOKEN" : file, MIN_LENGTH),
                    "Put a long random one there (openssl rand -hex 32), or remove it to have one generated.");
        }
        if (file != null) {
            log.info("The admin token is in {}", file);
        }
    }

    /** Never to be printed. */
    public String value() {
        return value;
    }

    /** For calls that the service makes to itself. */
    public String authorizationHeader() {
        return "Bearer " + value;
    }

    /** Where the token is kept, unless it was configured. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** The time this takes depends only on the length of what was presented. */
    boolean matches(String presented) {
        return MessageDigest.isEqual(presented.getBytes(UTF_8), value.getBytes(UTF_8));
    }
}
