package dev.highwater.testing;

import com.github.luben.zstd.ZstdOutputStream;
import dev.highwater.format.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Compresses a file's content. */
public final class Packed {
    private Packed() {}

    public static byte[] pack(Compression compression, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = packing(compression, packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static OutputStream packing(Compression compression, OutputStream packed) throws IOException {
        return switch (compression) {
            case GZIP -> new GZIPOutputStream(packed);
            case ZSTD -> new ZstdOutputStream(packed);
            case BZIP2 -> new BZip2CompressorOutputStream(packed);
            case ZIP -> {
                ZipOutputStream zip = new ZipOutputStream(packed);
                zip.putNextEntry(new ZipEntry("a.csv"));
                yield zip;
            }
        };
    }
}
