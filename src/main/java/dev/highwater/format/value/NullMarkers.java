package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** The texts that exports write for a missing value. */
public final class NullMarkers {
    private static final int MAX_BYTES = 32;

    private static final Pattern LIKELY =
            Pattern.compile("(?i)[(<\\[#]?(null|nil|none|n/?a|n\\.a\\.|nan|nat|missing|undefined|unknown)[)>\\]!]?"
                    + "|\\\\N|[-–—?.]{1,3}|0000-00-00( 00:00:00(\\.0+)?)?");

    private NullMarkers() {}

    /** For a text that its column has refused. */
    public static boolean isLikely(byte[] text, int from, int to) {
        return to - from <= MAX_BYTES
                && LIKELY.matcher(new String(text, from, to - from, UTF_8).strip())
                        .matches();
    }
}
