package dev.highwater.cli.client;

import static dev.highwater.cli.shell.CommandFailure.misuse;

import dev.highwater.cli.shell.Shell;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * Where a service answers, and the token to call it with.
 *
 * @param url without a slash at its end
 */
public record Endpoint(String url, String token) {

    private static final String LOCAL = "http://127.0.0.1:8080";

    /** The admin token of this machine's service is never sent to another address. */
    public static Endpoint of(Shell shell) {
        Optional<String> url = shell.setting("HIGHWATER_URL").map(Endpoint::checked);
        String token = shell.setting("HIGHWATER_TOKEN")
                .or(() -> url.isEmpty() ? localAdminToken(shell) : Optional.empty())
                .orElseThrow(() -> misuse("Set HIGHWATER_TOKEN to a token of the service at " + url.orElse(LOCAL)));
        if (!token.matches("\\p{Graph}+")) {
            throw misuse("HIGHWATER_TOKEN must be ASCII without spaces, and without the word Bearer");
        }
        return new Endpoint(url.orElse(LOCAL), token);
    }

    @Override
    public String toString() {
        return url;
    }

    private static Optional<String> localAdminToken(Shell shell) {
        return shell.setting("HIGHWATER_ADMIN_TOKEN").or(() -> {
            try {
                return Optional.of(Files.readString(shell.folder()
                                .resolve(shell.setting("HIGHWATER_HOME").orElse(".highwater"))
                                .resolve("admin-token"))
                        .strip());
            } catch (IOException noServiceHere) {
                return Optional.empty();
            }
        });
    }

    /** The message never quotes the text, which may hold a password. */
    private static String checked(String text) {
        try {
            URI url = new URI(text);
            if (text.matches("(?i)https?://[^@?#]+")
                    && !url.toURL().getHost().isEmpty()
                    && url.toURL().getPort() <= 65_535) {
                return text.replaceFirst("(/api/v1)?/*$", "");
            }
        } catch (URISyntaxException | IOException | IllegalArgumentException malformed) {
            // It is refused below, like any other.
        }
        throw misuse(
                "HIGHWATER_URL must be an address such as https://highwater.example.com, without a user or a query");
    }
}
