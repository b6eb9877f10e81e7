package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * An HTTP server on loopback that notes each request and treats it as a test says: passes it on to an emulator, breaks
 * its answer, or answers it itself. It works on sockets, because requests are signed with their {@code Host}.
 */
public final class StorageProxy implements AutoCloseable {

    private static final int BACKLOG = 256;
    private static final String END_OF_HEAD = "\r\n\r\n";
    private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

    public record Request(String head, String body) {

        /** The method, path and query, decoded. */
        public String line() {
            return URLDecoder.decode(head.substring(0, head.indexOf(" HTTP/")), UTF_8);
        }

        public String header(String name) {
            return find("(?im)^" + name + ": *(.*)$", head);
        }

        public String parameter(String name) {
            return find("[?&]" + name + "=([^&]*)", line());
        }

        public boolean isListing() {
            return parameter("list-type") != null || parameter("comp") != null;
        }

        private static String find(String regex, String text) {
            Matcher matcher = Pattern.compile(regex).matcher(text);
            return matcher.find() ? matcher.group(1) : null;
        }
    }

    public interface Treatment {
        void apply(Request request, Socket client) throws IOException, InterruptedException;
    }

    private final ServerSocket server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final Queue<Treatment> next = new ConcurrentLinkedQueue<>();
    private volatile Treatment usual;

    public StorageProxy(Treatment usual) {
        this.usual = usual;
        try {
            server = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    public static Treatment passOn(Emulator emulator) {
        URI upstream = emulator.endpoint();
        return (request, client) -> client.getOutputStream().write(ask(upstream, request));
    }

    /** Sends the head of the emulator's answer and this share of its body, and goes on with the other treatment. */
    public static Treatment partOf(Emulator emulator, double share, Treatment then) {
        URI upstream = emulator.endpoint();
        return (request, client) -> {
            byte[] answer = ask(upstream, request);
            int body = new String(answer, ISO_8859_1).indexOf(END_OF_HEAD) + END_OF_HEAD.length();
            client.getOutputStream().write(answer, 0, body + (int) ((answer.length - body) * share));
            then.apply(request, client);
        };
    }

    public static Treatment hangUp() {
        return (request, client) -> client.close();
    }

    /** Says nothing until the client gives up. */
    public static Treatment silence() {
        return (request, client) -> client.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    public static Treatment answer(int status, String body, String... headers) {
        return answer(status, body.getBytes(UTF_8), headers);
    }

    public static Treatment answer(int status, byte[] body, String... headers) {
        return (request, client) -> {
            StringBuilder answer = new StringBuilder("HTTP/1.1 " + status + " Mock\r\nConnection: close\r\n");
            Arrays.stream(headers).forEach(header -> answer.append(header).append("\r\n"));
            answer.append("Content-Type: application/").append(body.length > 0 && body[0] == '{' ? "json" : "xml");
            answer.append("\r\nContent-Length: ").append(body.length).append(END_OF_HEAD);
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            whole.writeBytes(answer.toString().getBytes(UTF_8));
            whole.writeBytes(body);
            whole.writeTo(client.getOutputStream());
        };
    }

    /** An error that either kind of store could send. Like theirs, its message repeats parts of the request. */
    public static Treatment error(int status, String code) {
        return (request, client) -> answer(
                        status,
                        "<Error><Code>%s</Code><Message><![CDATA[%s]]></Message></Error>"
                                .formatted(code, request.head()),
                        "x-ms-error-code: " + code)
                .apply(request, client);
    }

    public String address() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    /** The lake's definition, with this proxy for its endpoint. */
    public ObjectNode inFrontOf(TestLake lake) {
        return lake.definition().put("endpoint", address());
    }

    /** For the next requests, one each. */
    public void next(Treatment... treatments) {
        next.addAll(List.of(treatments));
    }

    public void fromNowOn(Treatment treatment) {
        usual = treatment;
    }

    /** The requests since the last call. */
    public List<Request> takeRequests() {
        return Stream.generate(requests::poll).takeWhile(Objects::nonNull).toList();
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void serve(Socket client) {
        try (client) {
            Request request = read(new BufferedInputStream(client.getInputStream()));
            requests.add(request);
            requireNonNullElse(next.poll(), usual).apply(request, client);
        } catch (IOException clientHasLeft) {
            // Clients that give up are what is being tested.
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static Request read(InputStream in) throws IOException {
        String head = readThrough(END_OF_HEAD, in);
        return new Request(head, new String(in.readNBytes(contentLength(head)), UTF_8));
    }

    private static String readThrough(String end, InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf(end, Math.max(0, text.length() - end.length())) < 0) {
            int read = in.read();
            if (read < 0) {
                throw new EOFException();
            }
            text.append((char) read);
        }
        return text.toString();
    }

    private static int contentLength(String head) {
        String length = new Request(head, "").header("Content-Length");
        return length == null ? 0 : Integer.parseInt(length);
    }

    /** The answer's own framing says where it ends: SeaweedFS sometimes leaves a connection open after a refusal. */
    private static byte[] ask(URI upstream, Request request) throws IOException {
        String head = request.head()
                .replaceAll("(?im)^Connection:.*\r\n", "")
                .replace(END_OF_HEAD, "\r\nConnection: close" + END_OF_HEAD);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), upstream.getPort())) {
            socket.getOutputStream().write(head.getBytes(ISO_8859_1));
            InputStream in = new BufferedInputStream(socket.getInputStream());
            String answerHead = readThrough(END_OF_HEAD, in);
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            answer.writeBytes(answerHead.getBytes(ISO_8859_1));
            if (!head.startsWith("HEAD ")) {
                answer.writeBytes(
                        new Request(answerHead, "").header("Transfer-Encoding") != null
                                ? readThrough(LAST_CHUNK, in).getBytes(ISO_8859_1)
                                : in.readNBytes(contentLength(answerHead)));
            }
            return answer.toByteArray();
        }
    }
}
