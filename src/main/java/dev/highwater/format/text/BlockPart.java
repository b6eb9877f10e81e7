package dev.highwater.format.text;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.OpenFile;
import dev.highwater.format.RowSink;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A block of a text file, which is read once and then gives its buffer back. */
public final class BlockPart<B> implements OpenFile.Part {

    /** Large enough that setting up a part costs nothing, and small enough to stay in a core's cache. */
    public static final int USUAL_BYTES = 1 << 20;

    private final long bytes;
    private final BiConsumer<B, RowSink> reader;
    private final Consumer<B> release;
    /** Dropped when it is read, since the caller may keep the part while it waits for the next huge buffer. */
    private @Nullable B unread;

    public BlockPart(B block, long bytes, BiConsumer<B, RowSink> reader, Consumer<B> release) {
        this.unread = block;
        this.bytes = bytes;
        this.reader = reader;
        this.release = release;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void read(RowSink sink) {
        B block = requireNonNull(unread, "a part is read once");
        unread = null;
        try {
            reader.accept(block, sink);
        } finally {
            release.accept(block);
        }
    }
}
