package dev.highwater.console.setup;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's {@code storeAs} as its two inputs have it.
 *
 * @param kind as the list offers it, with {@code (n)} where a length goes; empty for the usual type
 */
record StoreAsChoice(String kind, String length) {

    static final String USUAL_LENGTH = "255";

    private static final String ANY_LENGTH = "(n)";
    private static final Pattern LENGTH = Pattern.compile("\\((\\d+)\\)");

    static StoreAsChoice of(String storeAs) {
        String spelled = storeAs.strip().toLowerCase(Locale.ROOT);
        Matcher length = LENGTH.matcher(spelled);
        return length.find()
                ? new StoreAsChoice(spelled.replace(length.group(), ANY_LENGTH), length.group(1))
                : new StoreAsChoice(spelled, USUAL_LENGTH);
    }

    public boolean hasLength() {
        return kind.contains(ANY_LENGTH);
    }

    String spelled() {
        return kind.replace(ANY_LENGTH, "(" + length.strip() + ")");
    }
}
