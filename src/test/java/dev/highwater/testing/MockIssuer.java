package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** An OpenID Connect issuer on loopback, with one key at a time. */
public final class MockIssuer implements AutoCloseable {

    public static final String AUDIENCE = "highwater";

    private static final long YEAR_2100 = 4_102_444_800L;

    private final HttpServer server;
    private final AtomicInteger requests = new AtomicInteger();
    private volatile JWK key = newKey("first");
    private volatile boolean down;
    private volatile String keysUrl;

    public MockIssuer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        keysUrl = url() + "/keys";
        server.createContext(
                "/realm/.well-known/openid-configuration",
                exchange -> answer(exchange, "{\"issuer\": \"%s\", \"jwks_uri\": \"%s\"}".formatted(url(), keysUrl)));
        server.createContext("/realm/keys", exchange -> answer(exchange, new JWKSet(key).toString()));
        server.start();
    }

    public static JWK newKey(String id) {
        try {
            return new ECKeyGenerator(Curve.P_256)
                    .keyID(id)
                    .algorithm(JWSAlgorithm.ES256)
                    .generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public String url() {
        return "http://127.0.0.1:%d/realm".formatted(server.getAddress().getPort());
    }

    public int requests() {
        return requests.get();
    }

    public void setDown(boolean down) {
        this.down = down;
    }

    public void setKey(JWK key) {
        this.key = key;
    }

    public void setKeysUrl(String keysUrl) {
        this.keysUrl = keysUrl;
    }

    /** Valid claims, with these in place of the usual ones; a null takes a claim away. */
    public ObjectNode claims(String fields) {
        ObjectNode usual = (ObjectNode)
                Api.json("{iss: '%s', aud: '%s', sub: 'u-1', exp: %d}".formatted(url(), AUDIENCE, YEAR_2100));
        return usual.setAll((ObjectNode) Api.json("{" + fields + "}")).removeNulls();
    }

    public String jwt(String fields) {
        return jwt(fields, key, "at+jwt");
    }

    public String jwt(String fields, JWK signingKey, String type) {
        JWSAlgorithm algorithm = JWSAlgorithm.parse(signingKey.getAlgorithm().getName());
        JWSObject jwt = new JWSObject(
                new JWSHeader.Builder(algorithm)
                        .keyID(signingKey.getKeyID())
                        .type(new JOSEObjectType(type))
                        .build(),
                new Payload(claims(fields).toString()));
        try {
            jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(signingKey, algorithm));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jwt.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange, String json) throws IOException {
        requests.incrementAndGet();
        try (exchange) {
            exchange.sendResponseHeaders(down ? 503 : 200, 0);
            exchange.getResponseBody().write((down ? "down" : json).getBytes(UTF_8));
        }
    }
}
