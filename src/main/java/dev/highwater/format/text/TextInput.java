package dev.highwater.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.StoredBytes;
import dev.highwater.format.compression.Compression;
import dev.highwater.format.compression.WrongContent;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.HighwaterException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's text as UTF-8: unpacked, decoded, and without its byte order mark. Not yet validated. */
public final class TextInput implements AutoCloseable {

    private record Mark(String hex, Charset encoding) {}

    /** The longer marks come first: one of them starts like that of UTF-16. */
    private static final List<Mark> MARKS = List.of(
            new Mark("fffe0000", Charset.forName("UTF-32LE")),
            new Mark("0000feff", Charset.forName("UTF-32BE")),
            new Mark("efbbbf", UTF_8),
            new Mark("fffe", StandardCharsets.UTF_16LE),
            new Mark("feff", StandardCharsets.UTF_16BE));

    private static final String UNPACKED = "; only gzip, Zstandard, bzip2 and ZIP are unpacked";
    private static final Map<String, String> NOT_TEXT = Map.of(
            "50415231" + "15",
            "a Parquet file; set the input's format to parquet",
            "4f626a01",
            "an Avro file; set the input's format to avro",
            "d0cf11e0",
            "an Excel workbook; export it as CSV",
            "fd377a585a",
            "compressed with xz" + UNPACKED,
            "04224d18",
            "compressed with LZ4" + UNPACKED,
            "377abcaf27",
            "a 7-Zip archive" + UNPACKED,
            "ff06000073",
            "compressed with Snappy" + UNPACKED);

    private static final Pattern ASCII_IN_UTF_16LE = Pattern.compile("(?:(?!00)..00){2}.*");
    private static final Pattern ASCII_IN_UTF_16BE = Pattern.compile("(?:00(?!00)..){2}.*");

    private final String path;
    private final FileFormat format;
    private final StoredBytes stored;
    private InputStream text;
    private @Nullable Compression compression;
    private Charset encoding = UTF_8;

    public TextInput(ReadRequest request, FileFormat format) {
        this.format = format;
        path = request.file().path();
        stored = new StoredBytes(request);
        text = stored;
    }

    /** Looks at the first bytes to see how the rest is to be read. A byte order mark outranks the setting. */
    public void start(@Nullable Charset setting) {
        try {
            byte[] first = peek();
            compression = Compression.of(first).orElse(null);
            if (compression != null) {
                text = compression.unpack(text, stored::count);
                first = peek();
                if (Compression.of(first).isPresent()) {
                    throw badFile("it is compressed twice; have it written with one compression", null);
                }
            }
            encoding = takeEncoding(HexFormat.of().formatHex(first), setting);
        } catch (IOException e) {
            throw damaged(e);
        }
        if (!encoding.equals(UTF_8)) {
            text = new Transcoder(text, encoding);
        }
    }

    public Charset encoding() {
        return encoding;
    }

    public long storedBytesRead() {
        return stored.count();
    }

    /** Reads less than was asked for only at the end. */
    public int read(byte[] target, int offset, int length) {
        try {
            return text.readNBytes(target, offset, length);
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    @Override
    public void close() {
        try {
            text.close();
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    private byte[] peek() throws IOException {
        PushbackInputStream rewindable = new PushbackInputStream(text, Compression.SIGNATURE_BYTES);
        byte[] first = rewindable.readNBytes(Compression.SIGNATURE_BYTES);
        rewindable.unread(first);
        text = rewindable;
        return first;
    }

    private Charset takeEncoding(String signature, @Nullable Charset setting) throws IOException {
        for (Mark mark : MARKS) {
            if (signature.startsWith(mark.hex())) {
                text.skipNBytes(mark.hex().length() / 2);
                return mark.encoding();
            }
        }
        NOT_TEXT.forEach((start, kind) -> {
            if (signature.startsWith(start)) {
                throw badFile("it is not %s but %s".formatted(format.title(), kind), null);
            }
        });
        boolean littleEndian = ASCII_IN_UTF_16LE.matcher(signature).matches();
        if (setting != null) {
            return littleEndian && setting.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16LE : setting;
        }
        if (littleEndian || ASCII_IN_UTF_16BE.matcher(signature).matches()) {
            if (format == FileFormat.JSON) { // which always starts with ASCII
                return littleEndian ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
            }
            throw badFile(
                    "it looks like UTF-16 without a byte order mark; set csv.encoding to "
                            + (littleEndian ? "UTF-16LE" : "UTF-16BE"),
                    null);
        }
        return UTF_8;
    }

    private HighwaterException damaged(IOException e) {
        if (e instanceof WrongContent) {
            return badFile(String.valueOf(e.getMessage()), e);
        }
        String damage = e instanceof EOFException ? "cut off" : "damaged (" + e.getMessage() + ")";
        return badFile(
                "its %s data is %s; have it written again"
                        .formatted(requireNonNull(compression).title(), damage),
                e);
    }

    private HighwaterException badFile(String cause, @Nullable Throwable source) {
        return ErrorCode.BAD_FILE.inFile(path, cause, source);
    }
}
