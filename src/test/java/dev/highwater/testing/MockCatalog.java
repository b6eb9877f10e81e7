package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.types.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** An Iceberg REST catalog on loopback, with two names to a page. */
public final class MockCatalog implements AutoCloseable {

    public static final String CLIENT_ID = "highwater";
    public static final String SECRET = "Top+Secret&123";
    public static final int TOKEN_SECONDS = 3600;
    public static final Schema SCHEMA = new Schema(
            List.of(
                    Types.NestedField.required(1, "id", Types.IntegerType.get()),
                    Types.NestedField.optional(2, "v", Types.StringType.get())),
            Set.of(1));

    private static final String BASE = "/api/2.1";
    private static final String ROUTES = BASE + "/v1/main/namespaces";
    private static final String SEPARATOR = "\037";
    private static final int PAGE_SIZE = 2;
    private static final JsonMapper JSON = JsonMapper.shared();

    /** Its target is the path and the query, as they were sent. */
    public record Request(String target, String authorization, String body) {}

    private record Table(String location, Supplier<String> metadataLocation) {}

    private record Fault(String inTarget, AtomicInteger times, HttpHandler answer) {}

    private final HttpServer server;
    private final Map<TableIdentifier, Table> tables = new ConcurrentHashMap<>();
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    private final Set<String> validTokens = ConcurrentHashMap.newKeySet();
    private final AtomicInteger issued = new AtomicInteger();
    private volatile int statusWithoutToken;

    public MockCatalog() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    public static HttpHandler json(int status, Object body) {
        return exchange -> {
            byte[] bytes = body.toString().getBytes(UTF_8);
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
            exchange.close();
        };
    }

    /** Its message quotes the secret, as a careless server's does. */
    public static HttpHandler error(int status, String type) {
        return json(
                status, Api.json("{error: {message: 'for %s', type: '%s', code: %d}}".formatted(SECRET, type, status)));
    }

    public URI uri() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + BASE);
    }

    /** The field of a source's definition, with these fields of {@code auth}. */
    public String definition(String auth) {
        return "icebergCatalog: {uri: '%s'%s}".formatted(uri(), auth.isEmpty() ? "" : ", auth: {" + auth + "}");
    }

    public void put(TableIdentifier name, String location, Supplier<String> metadataLocation) {
        tables.put(name, new Table(location, metadataLocation));
    }

    public void put(String dottedName, String location, String metadataLocation) {
        put(TableIdentifier.parse(dottedName), location, () -> metadataLocation);
    }

    /** Follows the writer's commits. */
    public void put(String dottedName, IcebergWriter writer) {
        put(TableIdentifier.parse(dottedName), writer.table().location(), writer::metadataLocation);
    }

    /** Makes an empty table of {@link #SCHEMA}. */
    public IcebergWriter create(String dottedName, Path folder) {
        IcebergWriter writer = IcebergWriter.in(folder).withoutHint().create(SCHEMA);
        put(dottedName, writer);
        return writer;
    }

    public void drop(String dottedName) {
        tables.remove(TableIdentifier.parse(dottedName));
    }

    /** From now on only {@link #SECRET} and tokens that are issued later serve. Others get this status. */
    public void requireNewToken(int status) {
        statusWithoutToken = status;
        validTokens.clear();
        validTokens.add(SECRET);
    }

    /** Answers the next requests whose target has this text in this way. */
    public void answer(String inTarget, int times, HttpHandler answer) {
        faults.add(0, new Fault(inTarget, new AtomicInteger(times), answer));
    }

    public void answer(String inTarget, HttpHandler answer) {
        answer(inTarget, Integer.MAX_VALUE, answer);
    }

    public int tokensIssued() {
        return issued.get();
    }

    public List<Request> takeRequests() {
        List<Request> taken = new ArrayList<>();
        requests.drainTo(taken);
        return taken;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        Request request = new Request(
                exchange.getRequestURI().toString(),
                Optional.ofNullable(exchange.getRequestHeaders().getFirst("Authorization"))
                        .orElse(""),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        requests.add(request);
        faults.stream()
                .filter(fault -> request.target().contains(fault.inTarget())
                        && fault.times().getAndDecrement() > 0)
                .findFirst()
                .map(Fault::answer)
                .orElseGet(() -> route(exchange.getRequestURI(), request))
                .handle(exchange);
    }

    private HttpHandler route(URI url, Request request) {
        String path = url.getRawPath();
        if (path.equals(BASE + "/v1/oauth/tokens")) {
            return token(RESTUtil.decodeFormData(request.body()));
        } else if (statusWithoutToken != 0
                && !validTokens.contains(request.authorization().replaceFirst("^Bearer ", ""))) {
            return error(statusWithoutToken, "NotAuthorizedException");
        } else if (path.equals(BASE + "/v1/config")) {
            return json(200, Api.json("{defaults: {prefix: 'overridden'}, overrides: {prefix: 'main'}}"));
        } else if (path.equals(ROUTES)) {
            return namespaces(url);
        } else if (!path.startsWith(ROUTES + "/")) {
            return error(404, "NotFoundException");
        }
        String[] parts = path.substring(ROUTES.length() + 1).split("/", -1);
        Namespace namespace = Namespace.of(decodeSegment(parts[0]).split(SEPARATOR, -1));
        return parts.length == 2
                ? tablesIn(namespace, url)
                : table(TableIdentifier.of(namespace, decodeSegment(parts[2])));
    }

    private HttpHandler token(Map<String, String> form) {
        if (!"client_credentials".equals(form.get("grant_type"))
                || !CLIENT_ID.equals(form.get("client_id"))
                || !SECRET.equals(form.get("client_secret"))) {
            return json(401, Api.json("{error: 'invalid_client', error_description: '%s'}".formatted(form)));
        }
        String token = "issued-" + issued.incrementAndGet();
        validTokens.add(token);
        return json(
                200,
                Api.json("{access_token: '%s', token_type: 'bearer', expires_in: %d}".formatted(token, TOKEN_SECONDS)));
    }

    private HttpHandler namespaces(URI url) {
        List<String> parent = parameter(url, "parent")
                .map(text -> List.of(RESTUtil.namespaceFromQueryParam(text).levels()))
                .orElse(List.of());
        return page(
                url,
                "namespaces",
                tables.keySet().stream()
                        .map(name -> List.of(name.namespace().levels()))
                        .filter(levels -> levels.size() > parent.size()
                                && levels.subList(0, parent.size()).equals(parent))
                        .map(levels -> JSON.valueToTree(levels.subList(0, parent.size() + 1))));
    }

    private HttpHandler tablesIn(Namespace namespace, URI url) {
        return page(
                url,
                "identifiers",
                tables.keySet().stream()
                        .filter(name -> name.namespace().equals(namespace))
                        .map(name -> JSON.createObjectNode()
                                .put("name", name.name())
                                .set("namespace", JSON.valueToTree(namespace.levels()))));
    }

    private HttpHandler table(TableIdentifier name) {
        Table table = tables.get(name);
        if (table == null) {
            return error(404, "NoSuchTableException");
        }
        ObjectNode answer = JSON.createObjectNode()
                .put("metadata-location", table.metadataLocation().get());
        answer.putObject("metadata").put("format-version", 2).put("location", table.location());
        return json(200, answer);
    }

    private static HttpHandler page(URI url, String field, Stream<JsonNode> items) {
        List<JsonNode> all = items.distinct()
                .sorted(Comparator.comparing(JsonNode::toString))
                .toList();
        int from = parameter(url, "pageToken")
                .filter(token -> !token.isEmpty())
                .map(token -> Integer.parseInt(token.replace("after &+", "")))
                .orElse(0);
        int to = Math.min(all.size(), from + PAGE_SIZE);
        ObjectNode page = JSON.createObjectNode().put("next-page-token", to < all.size() ? "after &+" + to : null);
        page.putArray(field).addAll(all.subList(from, to));
        return json(200, page);
    }

    private static String decodeSegment(String segment) {
        return URI.create("/" + segment).getPath().substring(1);
    }

    private static Optional<String> parameter(URI url, String name) {
        return Stream.ofNullable(url.getRawQuery())
                .flatMap(query -> Stream.of(query.split("&")))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst();
    }
}
