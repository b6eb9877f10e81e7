package dev.highwater.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.function.BiConsumer;

/** One connection between an instance and PostgreSQL. It holds each message back while the point that it marks is told. */
final class Link {

    private final Socket client;
    private final Socket server;
    private final DataOutputStream toServer;
    private final BiConsumer<Point, Link> listener;
    private Point atCommit;
    private volatile boolean awaitingCommit;
    private volatile boolean silent;

    Link(Socket client, Socket server, BiConsumer<Point, Link> listener) throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        this.client = client;
        this.server = server;
        this.toServer = new DataOutputStream(new BufferedOutputStream(server.getOutputStream()));
        this.listener = listener;
    }

    void cut() {
        close(client);
        close(server);
    }

    /** Nothing passes any more, not even that one side has closed. */
    void silence() {
        silent = true;
    }

    void cutForTheClientOnly() {
        silence();
        close(client);
    }

    /** Has the server run this in place of what the client is sending. */
    void substitute(String sql) throws IOException {
        send('Q', (sql + '\0').getBytes(ISO_8859_1));
        toServer.flush();
        silence();
    }

    void carryRequests() {
        try {
            DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            sendBody(bodyFrom(in)); // the first message has no type
            while (true) {
                if (in.available() == 0) {
                    toServer.flush();
                }
                char type = (char) in.readUnsignedByte();
                byte[] body = bodyFrom(in);
                if (!silent) {
                    notice(type, new String(body, ISO_8859_1));
                }
                if (!silent) {
                    send(type, body);
                }
            }
        } catch (IOException closed) {
            passOnClosing(client);
        }
    }

    void carryAnswers() {
        try {
            InputStream in = server.getInputStream();
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (awaitingCommit) {
                    awaitingCommit = false;
                    listener.accept(Point.AFTER_COMMIT, this);
                }
                if (!silent) {
                    client.getOutputStream().write(buffer, 0, count);
                }
            }
            passOnClosing(server);
        } catch (IOException closed) {
            passOnClosing(server);
        }
    }

    private void notice(char type, String body) {
        if (type == 'd') {
            listener.accept(Point.COPY, this);
        } else if (type == 'P' || type == 'Q') {
            noticeStatement(body);
        }
    }

    private void noticeStatement(String sql) {
        if (sql.contains("set_config('application_name', $1, false)")) {
            listener.accept(Point.CONNECTING, this);
        } else if (sql.contains("create unlogged table")) {
            listener.accept(Point.STAGING, this);
        } else if (sql.contains("insert into highwater.table_state")) {
            listener.accept(Point.WRITING, this);
        } else if (sql.contains("insert into highwater.refresh")) {
            atCommit = Point.QUEUING;
        } else if (sql.contains("set outcome =")) {
            atCommit = Point.BEFORE_COMMIT;
        } else if (sql.contains("files_done =") && atCommit == null) {
            atCommit = Point.RENEWAL;
        } else if (sql.contains("finished_at =")) {
            atCommit = Point.ENDING;
        } else if (sql.contains("ROLLBACK\0")) {
            atCommit = null;
        } else if (sql.contains("COMMIT\0") && atCommit != null) {
            listener.accept(atCommit, this);
            awaitingCommit = atCommit == Point.BEFORE_COMMIT && !silent;
            atCommit = null;
        }
    }

    private static byte[] bodyFrom(DataInputStream in) throws IOException {
        byte[] body = new byte[in.readInt() - Integer.BYTES];
        in.readFully(body);
        return body;
    }

    private void send(char type, byte[] body) throws IOException {
        toServer.write(type);
        sendBody(body);
    }

    private void sendBody(byte[] body) throws IOException {
        toServer.writeInt(body.length + Integer.BYTES);
        toServer.write(body);
    }

    private void passOnClosing(Socket side) {
        if (silent) {
            close(side);
        } else {
            cut();
        }
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
