package dev.highwater.web;

import java.util.regex.Pattern;

/** JSON can spell two things that are not text to PostgreSQL: U+0000, and one half of a surrogate pair. */
final class Text {

    private static final Pattern NOT_STORABLE = Pattern.compile("[\\x00\\p{Cs}]");
    private static final int MAX_PRINTED_CHARS = 200;

    private Text() {}

    static boolean isStorable(String text) {
        return !NOT_STORABLE.matcher(text).find();
    }

    /** A name from a request, made safe and short enough to repeat in an answer. */
    static String printable(String name) {
        String shown = name.length() > MAX_PRINTED_CHARS ? name.substring(0, MAX_PRINTED_CHARS) + "..." : name;
        return NOT_STORABLE.matcher(shown).replaceAll("?");
    }
}
