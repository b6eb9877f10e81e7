package dev.highwater.format.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Makes a file look as if another writer had described it. */
final class ParquetFooters {

    private static final int MAGIC_BYTES = 4;
    private static final int TRAILER_BYTES = 8;

    private ParquetFooters() {}

    static Path edit(Path file, Consumer<FileMetaData> change) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        int end = whole.length - TRAILER_BYTES;
        int start = end - ByteBuffer.wrap(whole).order(LITTLE_ENDIAN).getInt(end);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(whole, start, end - start));
        change.accept(footer);
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(whole, 0, start);
        Util.writeFileMetaData(footer, changed);
        changed.write(ByteBuffer.allocate(Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .putInt(changed.size() - start)
                .array());
        changed.write(whole, 0, MAGIC_BYTES);
        return Files.write(file, changed.toByteArray());
    }
}
