package dev.highwater.storage.iceberg;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The body of an answer, within a size and a time. The JDK's own stream waits without end once the headers have come. */
final class AnswerStream extends InputStream implements Flow.Subscriber<List<ByteBuffer>> {

    static final class TooLarge extends IOException {}

    private record Delivery(
            List<ByteBuffer> buffers,
            boolean isLast,
            @Nullable Throwable failure) {}

    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final long deadline;
    private long bytesLeft;
    private Iterator<ByteBuffer> buffers = Collections.emptyIterator();
    private ByteBuffer current = ByteBuffer.allocate(0);
    private boolean ended;

    private AnswerStream(long maxBytes, Duration timeout) {
        this.bytesLeft = maxBytes;
        this.deadline = System.nanoTime() + timeout.toNanos();
    }

    static InputStream of(Flow.Publisher<List<ByteBuffer>> body, long maxBytes, Duration timeout) {
        AnswerStream stream = new AnswerStream(maxBytes, timeout);
        body.subscribe(stream);
        return stream;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription.complete(given);
    }

    @Override
    public void onNext(List<ByteBuffer> next) {
        deliveries.add(new Delivery(next, false, null));
    }

    @Override
    public void onError(Throwable failure) {
        deliveries.add(new Delivery(List.of(), true, failure));
    }

    @Override
    public void onComplete() {
        deliveries.add(new Delivery(List.of(), true, null));
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(current.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(target, offset, count);
        return count;
    }

    @Override
    public void close() {
        if (!ended) {
            var unused = subscription.thenAccept(Flow.Subscription::cancel);
        }
    }

    private boolean hasMore() throws IOException {
        while (!current.hasRemaining()) {
            if (buffers.hasNext()) {
                current = buffers.next();
                bytesLeft -= current.remaining();
                if (bytesLeft < 0) {
                    throw new TooLarge();
                }
            } else if (ended) {
                return false;
            } else {
                Delivery delivery = awaitDelivery();
                if (delivery.failure() != null) {
                    throw new IOException(delivery.failure());
                }
                buffers = delivery.buffers().iterator();
                ended = delivery.isLast();
            }
        }
        return true;
    }

    private Delivery awaitDelivery() throws IOException {
        var unused = subscription.thenAccept(flow -> flow.request(1));
        try {
            Delivery delivery = deliveries.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (delivery == null) {
                throw new HttpTimeoutException("The body did not end in time");
            }
            return delivery;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
