package dev.highwater.storage.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.highwater.model.IcebergName;
import dev.highwater.storage.CatalogLocation;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The addresses of a catalog's requests. All lie below the source's {@code uri}, whatever the catalog's settings say.
 *
 * @param separator between the levels of a namespace, encoded
 */
record Routes(String base, String separator) {

    private static final int PAGE_SIZE = 1000;
    private static final String UNIT_SEPARATOR = "%1F";

    /** Some catalogs send their prefix encoded and some do not, so escapes stay and the rest is encoded. */
    private static final Pattern UNENCODED = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%/.~:@=,+-]");

    private static final Pattern GOES_UP = Pattern.compile("(?i)(^|/|%2F|%5C)(\\.|%2E){2}($|/|%2F|%5C|%3B)");

    static URI config(CatalogLocation catalog) {
        String warehouse = catalog.warehouse();
        return URI.create(catalog.uri() + "/v1/config" + (warehouse == null ? "" : "?warehouse=" + encode(warehouse)));
    }

    static Routes of(URI catalog, Answers.Config config, Endpoint endpoint) {
        if (config.defaults() == null && config.overrides() == null) {
            throw endpoint.unusable("it has neither defaults nor overrides");
        }
        String prefix = setting(config, Answers.Settings::prefix, "").replaceAll("^/+|/+$", "");
        String separator = setting(config, Answers.Settings::separator, UNIT_SEPARATOR);
        if (GOES_UP.matcher(prefix).find() || !separator.matches("[^/]+")) {
            throw endpoint.unusable("its prefix or its namespace-separator leads to other routes");
        }
        return new Routes(catalog + "/v1/" + (prefix.isEmpty() ? "" : prefix + "/"), separator);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** @param pageToken empty for the first page */
    URI namespaces(List<String> parent, String pageToken) {
        return URI.create(base + "namespaces" + page(pageToken) + (parent.isEmpty() ? "" : "&parent=" + join(parent)));
    }

    URI tables(List<String> namespace, String pageToken) {
        return URI.create(tablesOf(namespace) + page(pageToken));
    }

    /** Asks to leave out the table's history, which is most of the answer. */
    URI table(IcebergName name) {
        return URI.create(tablesOf(name.namespace()) + "/" + encode(name.table()) + "?snapshots=refs");
    }

    private String tablesOf(List<String> namespace) {
        return base + "namespaces/" + join(namespace) + "/tables";
    }

    private String join(List<String> namespace) {
        return namespace.stream().map(Routes::encode).collect(joining(separator));
    }

    private static String page(String token) {
        return "?pageToken=" + encode(token) + "&pageSize=" + PAGE_SIZE;
    }

    private static String setting(
            Answers.Config config, Function<Answers.Settings, @Nullable String> property, String usual) {
        String value = Stream.of(config.overrides(), config.defaults())
                .filter(Objects::nonNull)
                .flatMap(settings -> Stream.ofNullable(property.apply(settings)))
                .findFirst()
                .orElse(usual);
        return UNENCODED.matcher(value).replaceAll(found -> Matcher.quoteReplacement(encode(found.group())));
    }
}
