package dev.highwater.input.propose;

import dev.highwater.format.StoredBytes;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.text.TextInput;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.HighwaterException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's format by its first bytes, for names that do not tell it. */
final class FileSignature {

    private static final int BYTES = 8;

    /** Enough for the white space that may come before the first name. */
    private static final int BYTES_OF_JSON = 256;

    private static final Pattern JSON = Pattern.compile("\\s*(null\\s*)*(\\[\\s*)?\\{\\s*\"[^\"]*(\"\\s*:|$)");

    /** Other JSON, XML, ORC and PDF, each of which could otherwise pass for lines with commas. */
    private static final Pattern OTHER_FORMAT =
            Pattern.compile("\\s*(\\{\\s|\\{\"|\\[\\s*[{\"]|<[?!a-z])|ORC[^\\w ,;|\\t]|%PDF");

    private FileSignature() {}

    /** What has no signature may be CSV, and so may whatever is compressed and is not JSON. */
    static Optional<FileFormat> formatOf(UndefinedFile file) {
        String start;
        try (StoredBytes bytes = new StoredBytes(file.request(CsvDialect.DEFAULT, List.of()))) {
            start = new String(bytes.readNBytes(BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (isJson(file)) {
            return Optional.of(FileFormat.JSON);
        }
        return OTHER_FORMAT.matcher(start).lookingAt()
                ? Optional.empty()
                : Stream.of(FileFormat.values())
                        .filter(format -> start.startsWith(format.signature()))
                        .max(Comparator.comparingInt(
                                format -> format.signature().length()));
    }

    /** Looks behind compression and a byte order mark. */
    private static boolean isJson(UndefinedFile file) {
        try (TextInput text = new TextInput(file.request(CsvDialect.DEFAULT, List.of()), FileFormat.JSON)) {
            text.start(null);
            byte[] start = new byte[BYTES_OF_JSON];
            int length = text.read(start, 0, start.length);
            return JSON.matcher(new String(start, 0, length, StandardCharsets.ISO_8859_1))
                    .lookingAt();
        } catch (HighwaterException noText) {
            Notes.rethrowOutage(noText);
            return false;
        }
    }
}
