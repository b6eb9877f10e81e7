package dev.highwater.input.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder of a Delta table. It keeps the paths that the log names within the storage. */
record TableFolder(Storage storage, String root) {

    /** Without the slash, what looks like a scheme is the start of a name such as {@code part-10:30.parquet}. */
    private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z][a-zA-Z0-9+.-]*:[/\\\\]");

    private static final Pattern UNESCAPED = Pattern.compile("[: \"<>\\[\\]\\\\^`{|}]");

    /** The same address, with the characters escaped that some writers leave as they are. */
    static String strictUri(String logged) {
        int afterScheme = ABSOLUTE.matcher(logged).lookingAt() && !logged.startsWith("/") ? logged.indexOf(':') + 2 : 0;
        return logged.substring(0, afterScheme).replace('\\', '/')
                + UNESCAPED
                        .matcher(logged.substring(afterScheme))
                        .replaceAll(found -> "%"
                                + HexFormat.of()
                                        .toHexDigits((byte) found.group().charAt(0)));
    }

    String logPath() {
        return resolve(DeltaLog.FOLDER);
    }

    /** The path in the storage of a URI from the log. */
    String resolveUri(String uri) {
        if (ABSOLUTE.matcher(uri).lookingAt()) {
            throw outside(uri);
        }
        return resolve(URLDecoder.decode(uri.replace("+", "%2B"), UTF_8));
    }

    /** The path in the storage of one that is relative to the table. */
    String resolve(String relative) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : (root + "/" + relative).split("/", -1)) {
            if (segment.equals("..")) {
                if (segments.pollLast() == null) {
                    throw outside(relative);
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return String.join("/", segments);
    }

    /** Shows the file's name alone, because the rest of an address may hold credentials. */
    HighwaterException outside(String address) {
        return failure(
                ErrorCode.PATH_NOT_ALLOWED,
                ("it names the file %s by an absolute address or by a path that leaves the source, as a shallow clone"
                                + " does. Such files are never fetched: read the original table, or a deep clone")
                        .formatted(Entry.nameOf(address.replaceFirst("[?#].*", ""))),
                null);
    }

    HighwaterException unsupported(Collection<String> features) {
        return failure(
                ErrorCode.DELTA_FEATURE_UNSUPPORTED,
                "the table needs a reader that supports %s, and Highwater does not. Drop the feature, or read a copy without it"
                        .formatted(String.join(", ", new TreeSet<>(features))),
                null);
    }

    HighwaterException unreadable(String column, String type) {
        return ErrorCode.DELTA_FEATURE_UNSUPPORTED.atLine(
                logPath(),
                null,
                column,
                "the Delta table's column holds the type %s, which is not supported. Leave it undeclared"
                        .formatted(Excerpt.quoted(type)));
    }

    HighwaterException damaged(String finding, @Nullable Throwable cause) {
        return failure(
                ErrorCode.BAD_FILE,
                "the Delta table cannot be read: %s. Repair or restore it".formatted(finding),
                cause);
    }

    /** Worth another try, because a vacuum may have overtaken the refresh. */
    static HighwaterException gone(String path) {
        return ErrorCode.FILE_CHANGED.inFile(
                path, "the Delta table needs it, but it is not there. If that lasts, put it back or repair the table");
    }

    private HighwaterException failure(ErrorCode code, String reason, @Nullable Throwable cause) {
        return code.inFile(logPath(), reason, cause);
    }
}
