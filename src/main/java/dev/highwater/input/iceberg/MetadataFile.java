package dev.highwater.input.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.StoredBytes;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Causes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/**
 * The file that holds a table's current metadata. Failures of the table as a whole name it.
 *
 * @param root the folder in the storage that stands for the table's {@code location}
 * @param doubts why another file may be the current one
 */
record MetadataFile(String root, Entry.File file, List<Warning> doubts) {

    /** The library holds the whole text as a tree. */
    static final long MAX_BYTES = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16);

    private static final int LATEST_FORMAT = 3;
    private static final int MAX_FINDING_CHARS = 200;
    private static final Pattern FORMAT = Pattern.compile("\"format-version\"\\s*:\\s*(\\d{1,9})");
    private static final Pattern UNKNOWN_TYPE = Pattern.compile("Cannot parse type[^:]*: (.*)");

    MetadataFile(String root, Entry.File file) {
        this(root, file, List.of());
    }

    /** Differs whenever the table may have changed. */
    String identity() {
        return file.path() + " " + file.version();
    }

    TableMetadata read(Storage storage) {
        try (InputStream stored = new StoredBytes(storage, file);
                InputStream text = isPacked() ? new GZIPInputStream(stored) : stored) {
            requireRoom(file.path(), file.size());
            byte[] json = text.readNBytes((int) MAX_BYTES + 1);
            requireRoom(file.path(), json.length);
            return parse(new String(json, UTF_8));
        } catch (IOException | RuntimeException e) {
            throw explained("its metadata", e);
        }
    }

    /** The version is looked at first, since the rest of a later format need not parse. */
    private TableMetadata parse(String json) {
        Matcher format = FORMAT.matcher(json);
        if (format.find() && Integer.parseInt(format.group(1)) > LATEST_FORMAT) {
            throw unsupported("format version " + format.group(1));
        }
        return TableMetadataParser.fromJson(file.path(), json);
    }

    static void requireRoom(String path, long bytes) {
        if (bytes > MAX_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    path,
                    "it has over %d MB. Expire the table's old snapshots and rewrite its manifests, or give the service a larger heap"
                            .formatted(MAX_BYTES >> 20));
        }
    }

    /** Shows the file's name alone, because the rest of an address may hold credentials. */
    HighwaterException outside(String address) {
        return ErrorCode.PATH_NOT_ALLOWED.inFile(
                file.path(),
                ("it names the file %s by an address outside the table's location, as after add_files or with"
                                + " write.data.path. Such files are never fetched: have them rewritten into the table's own folder")
                        .formatted(Excerpt.quoted(Entry.nameOf(address.replaceFirst("[?#].*", "")))));
    }

    HighwaterException unsupported(String feature) {
        return ErrorCode.ICEBERG_FEATURE_UNSUPPORTED.inFile(
                file.path(), "the table uses %s, which is not supported. Read a copy without it".formatted(feature));
    }

    HighwaterException damaged(String finding, @Nullable Throwable cause) {
        return ErrorCode.BAD_FILE.inFile(
                file.path(), "the Iceberg table cannot be read: %s. Repair or restore it".formatted(finding), cause);
    }

    /** The library wraps what the storage throws. */
    HighwaterException explained(String subject, Exception failure) {
        for (Throwable cause : Causes.of(failure).toList()) {
            if (cause instanceof HighwaterException known) {
                return known;
            }
        }
        Throwable first = Causes.innermost(failure);
        String finding = Objects.requireNonNullElse(
                        first.getMessage(), first.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse("");
        Matcher type = UNKNOWN_TYPE.matcher(finding);
        return type.matches()
                ? unsupported("the type " + Excerpt.quoted(type.group(1)))
                : damaged(
                        "%s is faulty (%s)"
                                .formatted(
                                        subject, finding.substring(0, Math.min(finding.length(), MAX_FINDING_CHARS))),
                        failure);
    }

    private boolean isPacked() {
        return file.name().endsWith(".gz.metadata.json") || file.name().endsWith(".gz");
    }
}
