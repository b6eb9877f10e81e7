package dev.highwater.format.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The ways in which a file can be packed. Each is known by the file's first bytes, whatever its name. */
public enum Compression {
    GZIP("gzip", "1f8b"),
    /** A frame of data, or one to be skipped, with which parallel compressors start. */
    ZSTD("Zstandard", "28b52ffd|5.2a4d18"),
    /** Text can start with {@code BZh9} too, so this takes in the mark of the first block, or of the end. */
    BZIP2("bzip2", "425a683[1-9](?:314159265359|177245385090)"),
    ZIP("ZIP", "504b0304|504b0506|504b0708");

    public static final int SIGNATURE_BYTES = 10;

    private static final int BUFFER_BYTES = 32 << 10;

    private final String title;
    private final Pattern signature;

    Compression(String title, String signature) {
        this.title = title;
        this.signature = Pattern.compile(signature);
    }

    public static Optional<Compression> of(byte[] firstBytes) {
        String hex = HexFormat.of().formatHex(firstBytes);
        return Stream.of(values())
                .filter(each -> each.signature.matcher(hex).lookingAt())
                .findFirst();
    }

    public String title() {
        return title;
    }

    /**
     * Reads all members of the file, and fails if it is cut off.
     *
     * @param bytesRead tells how much has been taken from the packed stream
     */
    public InputStream unpack(InputStream packed, LongSupplier bytesRead) throws IOException {
        return switch (this) {
            case GZIP -> new Gunzip(packed, bytesRead);
            case ZSTD -> new ZstdInputStreamNoFinalizer(new LastByteApart(packed));
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(packed, BUFFER_BYTES), true);
            case ZIP -> new OnlyZipEntry(new BufferedInputStream(packed, BUFFER_BYTES));
        };
    }
}
