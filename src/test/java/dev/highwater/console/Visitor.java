package dev.highwater.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.HtmlUtils;

/** Uses the console over plain HTTP, with cookies of its own. It follows no redirect by itself. */
public final class Visitor {

    private static final Pattern CSRF = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    public record Page(int status, HttpHeaders headers, String html) {

        public Page expect(int expectedStatus) {
            assertThat(status).as(html).isEqualTo(expectedStatus);
            return this;
        }

        /** What a reader sees, on one line. */
        public String text() {
            return HtmlUtils.htmlUnescape(html.replaceAll("<[^>]*>", " ")).replaceAll("\\s+", " ");
        }

        /** The address of the first form that has this in it. */
        public String button(String part) {
            return Pattern.compile("action=\"([^\"]*" + part + "[^\"]*)\"")
                    .matcher(html)
                    .results()
                    .map(form -> HtmlUtils.htmlUnescape(form.group(1)))
                    .findFirst()
                    .orElseThrow();
        }

        /** The path and query that this redirects to. */
        public String redirect() {
            return expect(302).header("Location").replaceFirst("^http://[^/]+", "");
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();
    private int port;
    private String csrf = "";

    public Visitor(int port) {
        this.port = port;
    }

    public static Visitor signedIn(int port, String token) {
        Visitor visitor = new Visitor(port);
        visitor.get("/console/sign-in");
        visitor.post("/console/sign-in", "token", token).expect(302);
        visitor.get("/console/sign-in");
        return visitor;
    }

    /** As behind a load balancer, the next requests go to another instance. */
    public void turnTo(int otherPort) {
        port = otherPort;
    }

    /** The headers are names and values in turn. */
    public Page get(String path, String... headers) {
        return send(headers.length == 0 ? request(path) : request(path).headers(headers));
    }

    /** Sends the CSRF token of the last page that had one. The fields are names and values in turn. */
    public Page post(String path, String... fields) {
        return postWithCsrf(csrf, path, fields);
    }

    Page postWithCsrf(String token, String path, String... fields) {
        StringJoiner form = new StringJoiner("&").add("_csrf=" + token);
        for (int i = 0; i < fields.length; i += 2) {
            form.add(URLEncoder.encode(fields[i], UTF_8) + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
        }
        return send(request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form.toString())));
    }

    String csrf() {
        return csrf;
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    private Page send(HttpRequest.Builder request) {
        HttpResponse<String> response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        Matcher token = CSRF.matcher(response.body());
        if (token.find()) {
            csrf = token.group(1);
        }
        return new Page(response.statusCode(), response.headers(), response.body());
    }
}
