package dev.highwater.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.highwater.testing.Api;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** Takes webhooks on loopback. It answers 204 until it is told otherwise. */
final class Receiver implements AutoCloseable {

    record Request(String target, Headers headers, String body) {

        JsonNode json() {
            return Api.json(body);
        }

        String type() {
            return json().path("type").stringValue();
        }

        String header(String name) {
            return headers.getFirst(name);
        }
    }

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile HttpHandler answer;

    Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        answerWith(204);
        server.setExecutor(threads);
        server.createContext("/", this::take);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    /** The headers are names and values in turn. */
    void answerWith(int status, String... headers) {
        answerWith(exchange -> {
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
    }

    void answerWith(HttpHandler handler) {
        answer = handler;
    }

    /** Leaves each request open until the receiver is closed. */
    void keepSilent() {
        answerWith(exchange -> {});
    }

    List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Waits for the request with this number, counted from 1. */
    Request await(int number) {
        return Waiting.until(this::requests, all -> all.size() >= number).get(number - 1);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void take(HttpExchange exchange) throws IOException {
        HttpHandler present = answer;
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add(new Request(exchange.getRequestURI().toString(), exchange.getRequestHeaders(), body));
        present.handle(exchange);
    }
}
