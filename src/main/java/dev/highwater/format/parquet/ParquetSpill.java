package dev.highwater.format.parquet;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.xerial.snappy.Snappy;

/** A temporary file of compressed blocks, for the columns of a row group that do not fit into memory side by side. */
final class ParquetSpill implements AutoCloseable {

    /** A few bytes of a page can stand for any amount of values. */
    private static final long MAX_BYTES = 16L << 30;

    /** The size of a block as it is stored, and as it was given. */
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /** Its array may be longer than it is. */
    @SuppressWarnings("ArrayRecordComponent") // The buffer is lent, and blocks are never compared.
    record Block(byte[] bytes, long next) {}

    private final ParquetBytes file;
    private final FileChannel channel;
    private long end;

    /** @param file is named in errors */
    ParquetSpill(ParquetBytes file) {
        this.file = file;
        try {
            channel = FileChannel.open(
                    Files.createTempFile("highwater-", ".columns"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Where the next block will lie. */
    long end() {
        return end;
    }

    void write(byte[] block, int size, ParquetPageBudget budget) {
        try {
            byte[] stored = budget.scratch(HEADER_BYTES + Snappy.maxCompressedLength(size));
            int length = Snappy.compress(block, 0, size, stored, HEADER_BYTES);
            if (end + HEADER_BYTES + length > MAX_BYTES) {
                throw file.failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "one of its row groups takes over %d GB of temporary space; write it with smaller row groups"
                                .formatted(MAX_BYTES >> 30),
                        null);
            }
            ByteBuffer.wrap(stored).putInt(length).putInt(size);
            for (int done = 0; done < HEADER_BYTES + length; ) {
                done += channel.write(piece(stored, done, HEADER_BYTES + length), end + done);
            }
            end += HEADER_BYTES + length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** @param into is used if it has room */
    Block read(long position, byte[] into, ParquetPageBudget budget) {
        try {
            ByteBuffer header = ByteBuffer.wrap(read(position, HEADER_BYTES, budget));
            int length = header.getInt();
            byte[] bytes = budget.grow(into, header.getInt());
            Snappy.uncompress(read(position + HEADER_BYTES, length, budget), 0, length, bytes, 0);
            return new Block(bytes, position + HEADER_BYTES + length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private byte[] read(long position, int length, ParquetPageBudget budget) throws IOException {
        byte[] bytes = budget.scratch(length);
        for (int done = 0; done < length; ) {
            int count = channel.read(piece(bytes, done, length), position + done);
            if (count < 0) {
                throw new EOFException();
            }
            done += count;
        }
        return bytes;
    }

    private static ByteBuffer piece(byte[] bytes, int from, int to) {
        return ByteBuffer.wrap(bytes, from, Math.min(ParquetBytes.MAX_READ_BYTES, to - from));
    }

    private HighwaterException failure(IOException cause) {
        return file.failure(
                ErrorCode.LIMIT_EXCEEDED,
                ("its columns do not fit into memory side by side, and the temporary folder cannot take them (%s); make room"
                                + " in java.io.tmpdir, or give the service a larger heap")
                        .formatted(cause),
                cause);
    }
}
