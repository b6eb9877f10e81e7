package dev.highwater.format;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/**
 * Takes a file's text out of what is told of it, for a table with hashes. Fields can be out of place, so the text of any
 * column may be the clear text of a hashed one.
 */
final class Withholding {

    static final String MARK = "[withheld]";

    /** From the first opening quote to the last closing one, since what they enclose may hold quotes too. */
    private static final Pattern QUOTED = Pattern.compile("(?s)(?<![\\p{L}\\p{N}])'.*'(?!\\p{L})");

    private Withholding() {}

    static String reason(String reason) {
        return QUOTED.matcher(reason).replaceFirst(MARK);
    }

    /** It still shows whether the record has taken in further lines, which an erasure has to know. */
    static String raw(String record) {
        return record.strip().lines().map(line -> MARK).collect(joining("\n"));
    }
}
