package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.text.TextInput;
import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.Utf8;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** What the first bytes of a text file say about its encoding. */
public enum TextEncoding {
    /** Reads the same as UTF-8 and as windows-1252. */
    ASCII(StandardCharsets.UTF_8),
    /** Starts with a byte order mark, which outranks any setting. */
    MARKED(StandardCharsets.UTF_8),
    UTF_8(StandardCharsets.UTF_8),
    UTF_16LE(StandardCharsets.UTF_16LE),
    UTF_16BE(StandardCharsets.UTF_16BE),
    /** Not UTF-8, and plausible as Western European text. */
    WESTERN(Charset.forName("windows-1252")),
    /** Its structure can be read, but not its letters. */
    UNKNOWN(StandardCharsets.ISO_8859_1);

    private static final int MAX_BYTES_PER_CHARACTER = 4;

    /** A byte that windows-1252 lacks, a word of nothing but accents, or a capital or a sign within a word. */
    private static final Pattern NOT_WESTERN = Pattern.compile("\\uFFFD|[\\p{L}&&\\P{ASCII}]{4}"
            + "|[a-z][\\p{Lu}&&\\P{ASCII}]|[A-Za-z][^\\p{ASCII}\\p{L}’´–—…·×°®™\\u00A0\\u00AD][a-z]");

    /** A letter of UTF-8 as windows-1252 shows it. */
    private static final Pattern GARBLED = Pattern.compile("Ã[\\u00A0-\\u00BF]|â€");

    @SuppressWarnings("ImmutableEnumChecker") // Charsets are immutable, though not marked as such.
    private final Charset charset;

    TextEncoding(Charset charset) {
        this.charset = charset;
    }

    public Charset charset() {
        return charset;
    }

    /** Whether one setting of {@code csv.encoding} reads both. */
    public boolean goesWith(TextEncoding other) {
        return this == other || yieldsTo(other) || other.yieldsTo(this);
    }

    private boolean yieldsTo(TextEncoding other) {
        return this == MARKED || (this == ASCII && other != UTF_16LE && other != UTF_16BE);
    }

    static TextEncoding of(UndefinedFile source) {
        ReadRequest request = source.request(CsvDialect.DEFAULT, List.of());
        try (TextInput input = new TextInput(request, FileFormat.CSV)) {
            input.start(StandardCharsets.ISO_8859_1);
            if (!input.encoding().equals(StandardCharsets.ISO_8859_1)) {
                return MARKED;
            }
        }
        try (TextInput input = new TextInput(request, FileFormat.CSV)) {
            input.start(StandardCharsets.UTF_8);
            byte[] head = new byte[FileSample.MAX_BYTES];
            return of(head, input.read(head, 0, head.length));
        }
    }

    private static TextEncoding of(byte[] head, int length) {
        if (length >= 4 && head[0] != 0 && head[1] == 0 && head[3] == 0) {
            return UTF_16LE;
        }
        if (length >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0) {
            return UTF_16BE;
        }
        int mayBeCutOff = length == head.length ? MAX_BYTES_PER_CHARACTER : 0;
        if (Utf8.indexOfInvalid(head, 0, length) >= length - mayBeCutOff) {
            return Bytes.indexOfUnusual(head, 0, length) == length ? ASCII : UTF_8;
        }
        CharBuffer text = WESTERN.charset.decode(ByteBuffer.wrap(head, 0, length));
        return NOT_WESTERN.matcher(text).find() || GARBLED.matcher(text).find() ? UNKNOWN : WESTERN;
    }
}
