package dev.highwater.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.StoredBytes;
import dev.highwater.format.typed.WriterCalendar;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.HighwaterException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** A file's header, and then its blocks as they are stored. For one thread at a time. */
final class AvroContainer implements AutoCloseable {

    /** @param firstRecord its number in the file, from 1 */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Block(long firstRecord, long records, byte[] stored) {}

    /** The longest schema, here and in the footer of a Parquet file. */
    static final int MAX_HEADER_BYTES = 4 << 20;

    private static final int MAX_NOTES = 10_000;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int SYNC_BYTES = 16;

    /** Large enough that setting up a part costs nothing, though its blocks may be packed to a tenth. */
    private static final int PART_BYTES = 512 << 10;

    private final ReadRequest request;
    private final StoredBytes stored;
    private final InputStream buffered;
    private final BinaryDecoder decoder;
    private final Map<String, String> notes = new HashMap<>();
    private final byte[] sync = new byte[SYNC_BYTES];
    private long records;

    private AvroContainer(ReadRequest request) {
        this.request = request;
        stored = new StoredBytes(request);
        buffered = new BufferedInputStream(stored, BUFFER_BYTES);
        decoder = DecoderFactory.get().directBinaryDecoder(buffered, null);
    }

    /** Reads the header. A file of zero bytes has none, and no blocks. */
    static AvroContainer open(ReadRequest request) {
        AvroContainer container = new AvroContainer(request);
        try {
            container.readHeader();
            return container;
        } catch (RuntimeException | Error e) {
            container.close();
            throw e;
        }
    }

    /** The type of its rows. */
    AvroType parseSchema() {
        return parseSchema(null);
    }

    /** @param view of a table format, if it belongs to one */
    AvroType parseSchema(@Nullable AvroView view) {
        String schema = request.file().size() == 0 ? "\"null\"" : notes.remove("avro.schema");
        if (schema == null) {
            throw failure(AvroBytes.damage("it has no schema"), null);
        }
        WriterCalendar calendar = WriterCalendar.of(key -> Optional.ofNullable(notes.get(key)), "", "");
        try {
            AvroMeanings meanings = new AvroMeanings(calendar);
            return view == null
                    ? AvroSchema.parse(schema, meanings, request.limits())
                    : AvroSchema.project(schema, view.columns(), meanings, request.limits());
        } catch (BadValue bad) {
            throw failure(bad, null);
        }
    }

    AvroCodec codec() {
        String name = notes.getOrDefault("avro.codec", "null");
        return AvroCodec.named(name)
                .orElseThrow(() -> request.failure(
                        ErrorCode.BAD_FILE,
                        null,
                        null,
                        "its codec %s is not supported; write it with deflate, snappy, zstandard, bzip2 or xz"
                                .formatted(Excerpt.quoted(name))));
    }

    /** How many of the file's bytes have been gone through. */
    long position() {
        try {
            return stored.count() - buffered.available();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How many its blocks so far hold. */
    long records() {
        return records;
    }

    /** The blocks of one part; none at the end of the file. */
    List<Block> nextBlocks(AvroMemory memory) {
        List<Block> blocks = new ArrayList<>();
        long end = Math.min(request.file().size(), position() + PART_BYTES);
        try {
            while (position() < end) {
                blocks.add(readBlock(memory));
            }
            return blocks;
        } catch (IOException e) {
            throw unreadable(e, records + 1);
        }
    }

    @Override
    public void close() {
        stored.close();
    }

    private void readHeader() {
        if (request.file().size() == 0) {
            return;
        }
        try {
            String magic = FileFormat.AVRO.signature();
            if (!new String(buffered.readNBytes(magic.length()), ISO_8859_1).equals(magic)) {
                throw request.failure(
                        ErrorCode.BAD_FILE,
                        null,
                        null,
                        "it does not start as an Avro container file does; have it written with its schema, and not"
                                + " compressed as a whole, or correct the table's format");
            }
            for (long count = decoder.readLong(); count != 0; count = decoder.readLong()) {
                readNotes(count);
            }
            decoder.readFixed(sync);
        } catch (IOException e) {
            throw unreadable(e, null);
        }
    }

    private void readNotes(long count) throws IOException {
        if (count < 0) {
            decoder.readLong(); // their size
        }
        for (long left = count; left != 0; left -= Long.signum(count)) {
            notes.put(readNote(), readNote());
        }
    }

    private String readNote() throws IOException {
        long length = readSize();
        if (length > MAX_HEADER_BYTES - position() || notes.size() >= MAX_NOTES) {
            throw request.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    null,
                    "its header has over %d MB or %d entries; write it with a shorter schema"
                            .formatted(MAX_HEADER_BYTES >> 20, MAX_NOTES));
        }
        return new String(read((int) length), UTF_8);
    }

    private Block readBlock(AvroMemory memory) throws IOException {
        long count = decoder.readLong();
        long size = readSize();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw failure(AvroBytes.damage("a block has an impossible number of records"), records + 1);
        }
        memory.requireBlockSize(size);
        memory.take(size);
        Block block = new Block(records + 1, count, read((int) size));
        if (!Arrays.equals(read(SYNC_BYTES), sync)) {
            throw failure(AvroBytes.damage("a block does not end with the file's marker"), records + 1);
        }
        records += count;
        return block;
    }

    /** Of bytes that the file still has. */
    private long readSize() throws IOException {
        long size = decoder.readLong();
        if (size < 0) {
            throw new IOException("a negative size");
        }
        if (size > request.file().size() - position()) {
            throw new EOFException();
        }
        return size;
    }

    private byte[] read(int length) throws IOException {
        byte[] bytes = new byte[length];
        decoder.readFixed(bytes);
        return bytes;
    }

    private HighwaterException unreadable(IOException cause, @Nullable Long record) {
        String place = record == null ? "its header" : "a block";
        if (!(cause instanceof EOFException)) {
            return failure(AvroBytes.damage(place + " has an impossible size"), record);
        }
        return request.failure(
                ErrorCode.BAD_FILE,
                record,
                null,
                "it ends within %s, so it is cut off, still being written, or damaged; replace it with the whole file"
                        .formatted(place));
    }

    private HighwaterException failure(BadValue bad, @Nullable Long record) {
        return request.failure(bad.code(), record, null, bad.fault());
    }
}
