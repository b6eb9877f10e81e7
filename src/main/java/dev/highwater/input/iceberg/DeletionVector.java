package dev.highwater.input.iceberg;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/**
 * The positions of one data file's deleted rows, as a blob within a Puffin file: a length, a magic number, Roaring bitmaps
 * by the upper half of a position, and a checksum.
 */
record DeletionVector(String path, long offset, long length, long rows) implements Deletes {

    private static final int MAGIC = 0xD1D33964;
    private static final int FRAME_BYTES = 2 * Integer.BYTES;
    private static final int LEAST_BYTES = FRAME_BYTES + Integer.BYTES + Long.BYTES;

    @Override
    public String identity() {
        return path + "@" + offset;
    }

    @Override
    public void markIn(DeletedRows deleted) {
        ByteBuffer blob = ByteBuffer.wrap(read(deleted.storage()));
        int content = blob.remaining() - FRAME_BYTES;
        CRC32 checksum = new CRC32();
        checksum.update(blob.array(), Integer.BYTES, content);
        if (blob.getInt() != content
                || blob.getInt() != MAGIC
                || blob.getInt(Integer.BYTES + content) != (int) checksum.getValue()) {
            throw damaged("does not match its length and its checksum");
        }
        RoaringBitmap positions = new RoaringBitmap();
        try {
            if (blob.order(ByteOrder.LITTLE_ENDIAN).getLong() > 0 && blob.getInt() == 0) {
                positions.deserialize(blob);
            }
        } catch (IOException | RuntimeException e) {
            throw damaged("holds no bitmap");
        }
        if (positions.getLongCardinality() != rows) {
            throw damaged("does not hold the %d rows that its manifest says".formatted(rows));
        }
        deleted.add(positions);
    }

    private byte[] read(Storage storage) {
        Entry.File file = CommittedFile.require(storage, path);
        MetadataFile.requireRoom(path, Math.min(length, file.size()));
        if (offset < 0 || length < LEAST_BYTES || length > file.size() - offset) {
            throw damaged("lies outside the file");
        }
        try (SeekableByteChannel channel = storage.open(file)) {
            return Channels.newInputStream(channel.position(offset)).readNBytes((int) length);
        } catch (IOException e) {
            throw ErrorCode.STORAGE_ERROR.inFile(path, "it cannot be read: " + e, e);
        }
    }

    private HighwaterException damaged(String finding) {
        return ErrorCode.BAD_FILE.inFile(
                path,
                "the deletion vector at byte %d %s. Put back the file that was committed".formatted(offset, finding));
    }
}
