package dev.highwater.input.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The addresses in Iceberg's metadata. They look like URIs, but nothing in them is escaped. They are compared, and never fetched. */
final class Addresses {

    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?=/)");

    private Addresses() {}

    /** The path from a folder to what lies below it, if it does. Writers differ in the scheme, as in s3 and s3a. */
    static Optional<String> below(String folder, String address) {
        return segments(folder)
                .flatMap(start -> segments(address)
                        .filter(all -> all.size() > start.size()
                                && all.subList(0, start.size()).equals(start))
                        .map(all -> String.join("/", all.subList(start.size(), all.size()))));
    }

    /** Without the scheme, so that a host or a bucket is the first. Empty if it climbs above that. */
    static Optional<List<String>> segments(String address) {
        Matcher scheme = SCHEME.matcher(address);
        String rest = scheme.lookingAt() ? address.substring(scheme.end()) : address;
        List<String> segments = new ArrayList<>();
        for (String segment : rest.split("/", -1)) {
            if (segment.equals("..")) {
                if (segments.size() < 2) {
                    return Optional.empty();
                }
                segments.remove(segments.size() - 1);
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return Optional.of(segments);
    }
}
