package dev.highwater.storage.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergName;
import dev.highwater.storage.AllowedHosts;
import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Location;
import dev.highwater.storage.RequestPolicy;
import dev.highwater.storage.iceberg.Endpoint.Refused;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reading routes of the Iceberg REST specification. */
public final class RestCatalog implements IcebergCatalog {

    private static final int MAX_NAMES = 10_000;
    private static final int MAX_PAGES = 100;
    private static final int MAX_ANSWER_MEGABYTES = 8;

    /** A table's answer has its metadata, which is passed over. */
    private static final int MAX_TABLE_MEGABYTES = 256;

    private static final Duration MAX_AGE_OF_CONFIG = Duration.ofMinutes(5);

    private record Configured(Routes routes, Instant until) {}

    private final CatalogLocation location;
    private final StoragePaths paths;
    private final Endpoint endpoint;
    private final AccessTokens tokens;
    private final RequestPolicy policy;
    private final Clock clock;
    private volatile @Nullable Configured configured;

    public RestCatalog(
            CatalogLocation location,
            Supplier<String> secret,
            Location storage,
            AllowedHosts hosts,
            RequestPolicy policy,
            Clock clock) {
        Endpoint ofTokens = new Endpoint(
                "The Iceberg catalog's token endpoint", "icebergCatalog.auth.tokenEndpoint", hosts, policy.timeout());
        this.location = location;
        this.paths = new StoragePaths(storage);
        this.endpoint = new Endpoint("The Iceberg catalog", "icebergCatalog.uri", hosts, policy.timeout());
        this.tokens = new AccessTokens(location.signIn(), secret, ofTokens, clock);
        this.policy = policy;
        this.clock = clock;
    }

    @Override
    public Table load(IcebergName name) {
        Answers.LoadedTable table = get(
                routes().table(name),
                Answers.LoadedTable.class,
                MAX_TABLE_MEGABYTES,
                refused -> refused.status() == Refusals.NOT_FOUND
                        ? endpoint.lasting(
                                ErrorCode.TABLE_NOT_IN_CATALOG,
                                "has no table " + name,
                                "If it was renamed, correct input.namespace and input.table")
                        : Refusals.ofCatalog(endpoint, refused, "load " + name));
        if (table.restrictions() != null && table.restrictions().restrictAnything()) {
            throw endpoint.lasting(
                    ErrorCode.ACCESS_DENIED,
                    "demands a row filter or column masks for %s, which Highwater cannot apply".formatted(name),
                    "Use credentials that may read the whole table");
        }
        String root = table.metadata() == null ? null : table.metadata().location();
        if (root == null || table.metadataLocation() == null) {
            throw endpoint.unusable("it lacks the location or the metadata-location of " + name);
        }
        return new Table(paths.require(root, name), paths.require(table.metadataLocation(), name));
    }

    @Override
    public Names namespacesIn(List<String> parent) {
        // A catalog without levels may ignore the parent, and list the outermost namespaces again.
        return list(
                token -> routes().namespaces(parent, token),
                Answers.Namespaces.class,
                page -> Stream.ofNullable(page.namespaces())
                        .flatMap(List::stream)
                        .filter(levels -> levels.size() == parent.size() + 1
                                && levels.subList(0, parent.size()).equals(parent))
                        .map(levels -> levels.get(parent.size())),
                "list namespaces");
    }

    @Override
    public Names tablesIn(List<String> namespace) {
        return list(
                token -> routes().tables(namespace, token),
                Answers.Tables.class,
                page -> Stream.ofNullable(page.identifiers())
                        .flatMap(List::stream)
                        .flatMap(identifier -> Stream.ofNullable(identifier.name())),
                "list tables");
    }

    private <P extends Answers.Page> Names list(
            Function<String, URI> route, Class<P> type, Function<P, Stream<String>> namesIn, String action) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> asked = new HashSet<>();
        String token = "";
        do {
            if (!asked.add(token)) {
                throw endpoint.unusable("its pages go round in a circle");
            }
            P page = get(route.apply(token), type, action);
            namesIn.apply(page).forEach(names::add);
            token = requireNonNullElse(page.next(), "");
        } while (!token.isEmpty() && asked.size() < MAX_PAGES && names.size() < MAX_NAMES);
        return new Names(names.stream().limit(MAX_NAMES).toList(), token.isEmpty() && names.size() <= MAX_NAMES);
    }

    private Routes routes() {
        Configured known = configured;
        if (known == null || !clock.instant().isBefore(known.until())) {
            Answers.Config config = get(Routes.config(location), Answers.Config.class, "read its configuration");
            known = new Configured(
                    Routes.of(location.uri(), config, endpoint), clock.instant().plus(MAX_AGE_OF_CONFIG));
            configured = known;
        }
        return known.routes();
    }

    private <T> T get(URI url, Class<T> type, String action) {
        return get(url, type, MAX_ANSWER_MEGABYTES, refused -> Refusals.ofCatalog(endpoint, refused, action));
    }

    private <T> T get(URI url, Class<T> type, int maxMegabytes, Function<Refused, HighwaterException> meaning) {
        return policy.attempt(
                ErrorCode.CATALOG_UNAVAILABLE,
                () -> {
                    try {
                        return getSignedIn(url, type, maxMegabytes);
                    } catch (Refused refused) {
                        // A warehouse that was made anew has another prefix.
                        configured = null;
                        throw meaning.apply(refused);
                    }
                },
                HighwaterException::new);
    }

    /** A token can end before its time, such as when the catalog restarts. */
    private <T> T getSignedIn(URI url, Class<T> type, int maxMegabytes) throws Refused {
        try {
            return endpoint.ask(request(url), type, maxMegabytes);
        } catch (Refused refused) {
            boolean blamesToken = refused.status() == Refusals.UNAUTHORIZED || refused.status() == Refusals.EXPIRED;
            if (blamesToken && tokens.discard()) {
                return endpoint.ask(request(url), type, maxMegabytes);
            }
            throw refused;
        }
    }

    private HttpRequest.Builder request(URI url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        tokens.current().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        return request;
    }
}
