package dev.highwater.format.avro;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;
import org.xerial.snappy.Snappy;

/** Unpacks one block after another into the same buffer. For one thread. */
final class AvroUnpacker implements AutoCloseable {

    private static final int FIRST_BYTES = 128 << 10;
    private static final int INPUT_BYTES = 8 << 10;

    /** What bzip2 needs at its highest level. */
    private static final int BZIP2_BYTES = 5 << 20;

    private final AvroCodec codec;
    private final AvroMemory memory;
    private final ArrayCache dictionaries = new BasicArrayCache();
    private @Nullable Inflater inflater;
    private int dictionaryKilobytes;
    private byte[] buffer = {};

    AvroUnpacker(AvroCodec codec, AvroMemory memory) {
        this.codec = codec;
        this.memory = memory;
        memory.take(codec == AvroCodec.BZIP2 ? BZIP2_BYTES : 0);
    }

    /** @throws BadValue if the block is damaged */
    void unpack(byte[] stored, AvroBytes into) {
        if (codec == AvroCodec.NULL || stored.length == 0) {
            into.wrap(stored, stored.length);
            return;
        }
        try {
            int length = switch (codec) {
                case SNAPPY -> snappy(stored);
                case XZ -> xz(stored);
                case DEFLATE ->
                    drain(new InflaterInputStream(new ByteArrayInputStream(stored), inflater(), INPUT_BYTES));
                case BZIP2 -> drain(new BZip2CompressorInputStream(new ByteArrayInputStream(stored), true));
                default ->
                    drain(new ZstdInputStreamNoFinalizer(
                            new ByteArrayInputStream(stored), RecyclingBufferPool.INSTANCE));
            };
            into.wrap(buffer, length);
        } catch (IOException | IndexOutOfBoundsException e) {
            throw AvroBytes.damage("a block cannot be unpacked with " + codec);
        }
    }

    @Override
    public void close() {
        if (inflater != null) {
            inflater.end();
        }
    }

    private Inflater inflater() {
        if (inflater == null) {
            inflater = new Inflater(true);
        }
        inflater.reset();
        return inflater;
    }

    /** The native code does not check the output's bounds, so the length comes first. A checksum follows the data. */
    private int snappy(byte[] stored) throws IOException {
        int packed = stored.length - Integer.BYTES;
        if (packed < 1) {
            throw new IOException("no checksum");
        }
        long announced = Integer.toUnsignedLong(Snappy.uncompressedLength(stored, 0, packed));
        memory.requireBlockSize(announced);
        if (announced > buffer.length) {
            memory.take(announced - buffer.length);
            buffer = new byte[(int) announced];
        }
        int length = Snappy.uncompress(stored, 0, packed, buffer, 0);
        CRC32 checksum = new CRC32();
        checksum.update(buffer, 0, length);
        if ((int) checksum.getValue() != ByteBuffer.wrap(stored).getInt(packed)) {
            throw AvroBytes.damage("a block does not match its checksum");
        }
        return length;
    }

    /** A stream says how large a dictionary it needs by refusing to start with less. */
    private int xz(byte[] stored) throws IOException {
        while (true) {
            try {
                return drain(new XZInputStream(new ByteArrayInputStream(stored), dictionaryKilobytes, dictionaries));
            } catch (MemoryLimitException refusal) {
                memory.take(1024L * (refusal.getMemoryNeeded() - dictionaryKilobytes));
                dictionaryKilobytes = refusal.getMemoryNeeded();
            }
        }
    }

    private int drain(InputStream unpacked) throws IOException {
        try (unpacked) {
            int length = unpacked.readNBytes(buffer, 0, buffer.length);
            for (int next = unpacked.read(); next >= 0; next = unpacked.read()) {
                grow();
                buffer[length++] = (byte) next;
                length += unpacked.readNBytes(buffer, length, buffer.length - length);
            }
            return length;
        }
    }

    /** The last step goes right to the limit, so that two buffers of that size never exist at once. */
    private void grow() {
        memory.requireBlockSize(buffer.length + 1L);
        int limit = memory.maxBlockBytes();
        int length = buffer.length > limit / 4 ? limit : Math.max(FIRST_BYTES, 2 * buffer.length);
        memory.take(length - buffer.length);
        buffer = Arrays.copyOf(buffer, length);
    }
}
