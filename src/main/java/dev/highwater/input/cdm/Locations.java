package dev.highwater.input.cdm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.Excerpt;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the locations in one document into paths within the source. An address is never fetched: only its end is looked up. */
final class Locations {

    private static final int MAX_CHARS = 2048;
    private static final int MAX_PLACES_TRIED = 20;
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z][\\w+.-]*+://[^/]*+([^?#]*+).*+", Pattern.DOTALL);
    private static final Pattern NAMESPACE = Pattern.compile("([\\w-]++):(.*+)", Pattern.DOTALL);

    private final Storage storage;
    private final String folder;

    /** What stood for the document's folder in the last address, and most likely does in the next. */
    private @Nullable List<String> ownAddress;

    Locations(Storage storage, Entry.File document) {
        this.storage = storage;
        this.folder = Entry.folderOf(document.path());
    }

    String resolve(String location) {
        if (location.length() > MAX_CHARS || location.chars().anyMatch(Character::isISOControl)) {
            throw new Unresolved("%s is no path".formatted(Excerpt.quoted(location)));
        }
        String text = location.replace('\\', '/');
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            // The rest of it may hold a signature, so messages leave that out.
            return byEnd(normalised(decoded(address.group(1)), address.group(1)));
        }
        Matcher namespace = NAMESPACE.matcher(text);
        if (namespace.matches() && namespace.group(1).equals("cdm")) {
            throw new Unresolved(
                    "%s is a document of the standard, which the source does not hold".formatted(Excerpt.quoted(text)));
        }
        if (namespace.matches() || text.startsWith("/")) {
            return fromRoot(normalised(namespace.matches() ? namespace.group(2) : text, text), text);
        }
        return String.join("/", normalised(Entry.pathOf(folder, text), text));
    }

    private String byEnd(List<String> segments) {
        if (ownAddress != null && Collections.indexOfSubList(segments, ownAddress) == 0) {
            String path = below(folder, segments.subList(ownAddress.size(), segments.size()));
            if (!ownAddress.isEmpty() || exists(path)) {
                return path;
            }
        }
        for (int start = Math.max(0, segments.size() - MAX_PLACES_TRIED); start < segments.size(); start++) {
            String path = below(folder, segments.subList(start, segments.size()));
            if (exists(path)) {
                ownAddress = segments.subList(0, start);
                return path;
            }
        }
        throw new Unresolved(
                "the address that ends in %s names no file below the model's folder, and addresses are never fetched"
                        .formatted(Excerpt.quoted(String.join(
                                "/", segments.subList(Math.max(0, segments.size() - 2), segments.size())))));
    }

    /** Only the writer's configuration says where a namespace has its root: at the document's folder, or at one above it. */
    private String fromRoot(List<String> segments, String location) {
        String root = folder;
        for (int tried = 0; tried < MAX_PLACES_TRIED; tried++) {
            if (exists(below(root, segments))) {
                return below(root, segments);
            }
            if (root.isEmpty()) {
                break;
            }
            root = Entry.folderOf(root);
        }
        throw new Unresolved("%s is not in the source".formatted(Excerpt.quoted(location)));
    }

    private boolean exists(String path) {
        return path.isEmpty()
                || storage.stat(path).isPresent()
                || storage.list(path).isPresent();
    }

    private static String below(String root, List<String> segments) {
        return segments.isEmpty() ? root : Entry.pathOf(root, String.join("/", segments));
    }

    private static List<String> normalised(String path, String location) {
        List<String> segments = new ArrayList<>();
        for (String segment : path.split("[/\\\\]", -1)) {
            if (segment.equals("..") && segments.isEmpty()) {
                throw new Unresolved("%s leads out of the source".formatted(Excerpt.quoted(location)));
            } else if (segment.equals("..")) {
                segments.remove(segments.size() - 1);
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return segments;
    }

    /** Some writers escape their addresses, and others do not. */
    private static String decoded(String path) {
        try {
            String decoded = URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
            return decoded.chars().anyMatch(Character::isISOControl) ? path : decoded;
        } catch (IllegalArgumentException notEscaped) {
            return path;
        }
    }
}
