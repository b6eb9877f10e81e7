package dev.highwater.platform;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A socket that tells other threads whether a read or a write is waiting on it. The driver makes one at a time. */
final class TimedSocket extends Socket {

    record Moment(long nanos) {

        static Moment now() {
            return new Moment(System.nanoTime());
        }

        boolean isOlderThan(Duration age) {
            return System.nanoTime() - nanos >= age.toNanos();
        }
    }

    private volatile @Nullable Moment waitingSince;

    @Nullable
    Moment waitingSince() {
        return waitingSince;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new FilterInputStream(super.getInputStream()) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                waitingSince = Moment.now();
                try {
                    return in.read(bytes, offset, length);
                } finally {
                    waitingSince = null;
                }
            }
        };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                waitingSince = Moment.now();
                try {
                    out.write(bytes, offset, length);
                } finally {
                    waitingSince = null;
                }
            }
        };
    }
}
