package dev.highwater.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Stands between one instance and a PostgreSQL on loopback. */
final class DatabaseProxy implements AutoCloseable {

    private final ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int serverPort;
    private final BiConsumer<Point, Link> listener;

    DatabaseProxy(int serverPort, BiConsumer<Point, Link> listener) throws IOException {
        this.serverPort = serverPort;
        this.listener = listener;
        threads.execute(this::accept);
    }

    /** Has the driver send every statement as plain text. */
    String url() {
        return "jdbc:postgresql://127.0.0.1:%d/highwater?sslmode=disable&gssEncMode=disable&prepareThreshold=0"
                .formatted(socket.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void accept() {
        try {
            while (true) {
                connect(socket.accept());
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void connect(Socket client) throws IOException {
        try {
            Link link = new Link(client, new Socket(InetAddress.getLoopbackAddress(), serverPort), listener);
            threads.execute(link::carryRequests);
            threads.execute(link::carryAnswers);
        } catch (SocketException serverIsDown) {
            client.close();
        }
    }
}
