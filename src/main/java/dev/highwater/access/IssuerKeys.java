package dev.highwater.access;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The issuer's public keys. They are first fetched when a JWT arrives, so the service starts without the issuer. */
final class IssuerKeys implements JWKSource<SecurityContext> {

    private static final Logger log = LoggerFactory.getLogger(IssuerKeys.class);

    private static final int MAX_WAIT_MILLIS = 3_000;
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;
    private static final Duration MAX_AGE = Duration.ofMinutes(5);
    private static final Duration MAX_AGE_IN_OUTAGE = Duration.ofHours(1);
    private static final Duration MAX_WAIT_FOR_OTHERS_FETCH = Duration.ofSeconds(10);

    /** Anyone can send a JWT with an unknown key, so the issuer is asked at most twice in this time. */
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(30);

    private final ResourceRetriever http =
            new DefaultResourceRetriever(MAX_WAIT_MILLIS, MAX_WAIT_MILLIS, MAX_DOCUMENT_BYTES);
    private final String issuer;
    private final JWKSource<SecurityContext> cached;
    private volatile boolean lastFetchSucceeded;

    IssuerKeys(String issuer) {
        this.issuer = issuer;
        this.cached = JWKSourceBuilder.create(configurationUrl(issuer), this::fetchKeys)
                .cache(MAX_AGE.toMillis(), MAX_WAIT_FOR_OTHERS_FETCH.toMillis())
                .refreshAheadCache(false)
                .rateLimited(FETCH_INTERVAL.toMillis())
                .outageTolerant(MAX_AGE_IN_OUTAGE.toMillis())
                .build();
    }

    /** Empty if the issuer has no such key, and an exception if that is not known. */
    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        List<JWK> found = select(selector, context);
        if (found.isEmpty() && !lastFetchSucceeded) {
            throw new KeySourceException("The issuer may have a key that could not be fetched");
        }
        return found;
    }

    private List<JWK> select(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        try {
            return cached.get(selector, context);
        } catch (RateLimitReachedException askedLately) {
            return List.of();
        }
    }

    private Resource fetchKeys(URL configuration) throws IOException {
        try {
            Resource keys = http.retrieveResource(keysUrl(http.retrieveResource(configuration)));
            JWKSet.parse(keys.getContent());
            lastFetchSucceeded = true;
            return keys;
        } catch (IOException | ParseException e) {
            lastFetchSucceeded = false;
            log.warn("The issuer's keys cannot be fetched by way of {}: {}", configuration, e.toString());
            throw new IOException(e);
        }
    }

    private URL keysUrl(Resource configuration) throws IOException, ParseException {
        Map<String, Object> fields = JSONObjectUtils.parse(configuration.getContent());
        if (!issuer.equals(fields.get("issuer"))) {
            throw new IOException("it calls itself %s, and HIGHWATER_OIDC_ISSUER must be exactly that"
                    .formatted(fields.get("issuer")));
        }
        if (fields.get("jwks_uri") instanceof String url && OidcSettings.isProtected(url)) {
            return new URL(url);
        }
        throw new IOException("its jwks_uri is not an https address");
    }

    private static URL configurationUrl(String issuer) {
        try {
            return new URL(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
