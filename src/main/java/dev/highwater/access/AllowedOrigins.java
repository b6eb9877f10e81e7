package dev.highwater.access;

import dev.highwater.platform.StartupException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.DefaultCorsProcessor;
import org.springframework.web.filter.CorsFilter;

/** The web origins whose pages may call the API. Being listed grants nothing without a token. */
@ConfigurationProperties("highwater")
record AllowedOrigins(@DefaultValue List<String> allowedOrigins) {

    private static final Pattern ORIGIN =
            Pattern.compile("\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+/?", Pattern.CASE_INSENSITIVE);
    private static final Duration MAX_PREFLIGHT_AGE = Duration.ofMinutes(30);

    CorsFilter corsFilter() {
        CorsConfiguration cors = new CorsConfiguration();
        allowedOrigins.forEach(origin -> cors.addAllowedOrigin(checked(origin)));
        cors.setAllowedMethods(List.of("GET", "HEAD", "POST", "PUT", "DELETE"));
        cors.setAllowedHeaders(List.of(
                HttpHeaders.AUTHORIZATION,
                HttpHeaders.CONTENT_TYPE,
                HttpHeaders.IF_MATCH,
                HttpHeaders.IF_NONE_MATCH,
                "Idempotency-Key"));
        cors.setExposedHeaders(List.of(HttpHeaders.ETAG, HttpHeaders.LOCATION));
        cors.setMaxAge(MAX_PREFLIGHT_AGE);
        CorsFilter filter = new CorsFilter(request -> cors);
        filter.setCorsProcessor(new ExplainedRefusals());
        return filter;
    }

    private static String checked(String origin) {
        if (!ORIGIN.matcher(origin).matches()) {
            throw new StartupException(
                    "HIGHWATER_ALLOWED_ORIGINS holds \"%s\", which no browser sends as an origin.".formatted(origin),
                    "Give a scheme, a host and any port, without a path, as in https://app.example.com:8443.");
        }
        return origin;
    }

    private static final class ExplainedRefusals extends DefaultCorsProcessor {

        @Override
        protected void rejectRequest(ServerHttpResponse response) throws IOException {
            ((ServletServerHttpResponse) response)
                    .getServletResponse()
                    .sendError(
                            HttpServletResponse.SC_FORBIDDEN,
                            "The page's origin is not in HIGHWATER_ALLOWED_ORIGINS, or it asks for a method or header that the API does not take.");
        }
    }
}
