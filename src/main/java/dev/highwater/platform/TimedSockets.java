package dev.highwater.platform;

import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.function.Consumer;
import javax.net.SocketFactory;
import org.postgresql.PGProperty;

/** Gets hold of a connection's socket. Public for the driver, which makes its factory from a class name. */
public final class TimedSockets extends SocketFactory {

    /** Inherited, because the driver connects on another thread if the URL has a {@code loginTimeout}. */
    private static final ThreadLocal<Consumer<TimedSocket>> LISTENER = new InheritableThreadLocal<>();

    /** The listener hears of each socket that is tried. It hears of none if the URL names another factory. */
    static Connection connect(String url, Properties properties, Consumer<TimedSocket> listener) throws SQLException {
        PGProperty.SOCKET_FACTORY.set(properties, TimedSockets.class.getName());
        LISTENER.set(listener);
        try {
            return DriverManager.getConnection(url, properties);
        } finally {
            LISTENER.remove();
        }
    }

    @Override
    public Socket createSocket() {
        Consumer<TimedSocket> listener = LISTENER.get();
        if (listener == null) {
            return new Socket(); // for a request to cancel, which has a timeout of its own
        }
        TimedSocket socket = new TimedSocket();
        listener.accept(socket);
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw connectsItself();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw connectsItself();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw connectsItself();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw connectsItself();
    }

    private static UnsupportedOperationException connectsItself() {
        return new UnsupportedOperationException("The driver asks for sockets that are not connected yet");
    }
}
