package dev.highwater.definition;

import dev.highwater.model.Violations;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks the endpoints that users give, and spells each in one way. */
final class Endpoints {

    static final String FIELD = "storage.endpoint";

    /** Takes the place of an endpoint that was refused. */
    static final URI NONE = URI.create("https://refused.invalid");

    private static final Pattern PATH = Pattern.compile("(/[A-Za-z0-9_-]+)*");
    private static final Pattern SERVICE_PATH = Pattern.compile("(?!.*/\\.\\.?(/|$))[\\w/.~%:@=,+-]{0,1024}");

    /** All before the {@code dfs} of a Data Lake host: the account, and under Microsoft's domains perhaps a zone. */
    private static final Pattern DFS = Pattern.compile("^([^/]+//[^/.]+(?:\\.(?:z[0-9a-f]+|privatelink)"
            + "(?=\\.dfs\\.(?:core\\.|storage\\.azure\\.|fabric\\.microsoft\\.)))?)\\.dfs\\.");

    private static final int MAX_PORT = 65_535;

    private Endpoints() {}

    /** The message never quotes the text, which may be a URL with a SAS or a password. */
    static URI parse(String text, Violations violations) {
        return parse(text.replaceFirst("(?<!/)/$", ""), PATH, FIELD, violations);
    }

    /** For a service whose routes have a path of its own choice. A slash at the end stays. */
    static URI ofService(String text, String field, Violations violations) {
        return parse(text, SERVICE_PATH, field, violations);
    }

    private static URI parse(String text, Pattern path, String field, Violations violations) {
        Optional<URI> endpoint = plainUrl(text, path).map(Endpoints::normalized);
        if (endpoint.isEmpty()) {
            violations.add(field, "must be an http or https URL without a user, a query or a fragment");
        }
        return endpoint.orElse(NONE);
    }

    /** Azure's SDK takes the account from the path if the URL has a port, as an emulator's has, and else drops the path. */
    static URI ofAzure(String text, String account, Violations violations) {
        URI url = URI.create(DFS.matcher(parse(text, violations).toString()).replaceFirst("$1.blob."));
        boolean accountInPath = url.getPort() >= 0;
        if (!url.getPath().isEmpty() && !(accountInPath && url.getPath().equals("/" + account))) {
            violations.add(FIELD, "must have no path, or after a port, only the account");
        }
        return accountInPath ? url.resolve("/" + account) : url;
    }

    private static Optional<URI> plainUrl(String text, Pattern path) {
        try {
            return Optional.of(new URI(text))
                    .filter(url ->
                            "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme()))
                    .filter(url -> url.getHost() != null && url.getPort() <= MAX_PORT)
                    .filter(url ->
                            url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null)
                    .filter(url -> path.matcher(url.getRawPath()).matches());
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static URI normalized(URI url) {
        String origin = (url.getScheme() + "://" + url.getHost()).toLowerCase(Locale.ROOT);
        boolean usualPort = url.getPort() < 0 || url.getPort() == (origin.startsWith("https") ? 443 : 80);
        return URI.create(origin + (usualPort ? "" : ":" + url.getPort()) + url.getRawPath());
    }
}
