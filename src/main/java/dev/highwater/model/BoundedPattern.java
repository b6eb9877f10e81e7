package dev.highwater.model;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Optional;

/** Compiles users' regular expressions. RE2 runs them, in a time that is linear in the length of the text. */
public final class BoundedPattern {

    public static final int MAX_CHARS = 500;
    public static final int MAX_INSTRUCTIONS = 1000;
    private static final long MAX_EXPANDED_CHARS = 1_000_000;
    private static final Pattern REPETITION = Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?\\}");

    /** What a group, a quotation or another repetition ends with. */
    private static final String ENDS_OF_COMPOUNDS = ")E}?*+";

    private BoundedPattern() {}

    /**
     * Empty if it is too large.
     *
     * @throws PatternSyntaxException if it is malformed, or looks around or refers back
     */
    public static Optional<Pattern> compile(String text) {
        return compile(text, 0);
    }

    /** With the flags of {@link Pattern}. */
    public static Optional<Pattern> compile(String text, int flags) {
        if (text.length() > MAX_CHARS || expandedChars(text) > MAX_EXPANDED_CHARS) {
            return Optional.empty();
        }
        return Optional.of(Pattern.compile(text, flags)).filter(pattern -> pattern.programSize() <= MAX_INSTRUCTIONS);
    }

    /** At most. RE2 writes counted repetitions out, so nested ones have to be refused before it sees them. */
    private static double expandedChars(String text) {
        double nested = 1;
        int innermost = 1;
        for (Matcher found = REPETITION.matcher(text); found.find(); ) {
            int count = Math.max(1, Integer.parseInt(found.group(1)));
            if (found.start() > 0 && ENDS_OF_COMPOUNDS.indexOf(text.charAt(found.start() - 1)) >= 0) {
                nested *= count;
            } else {
                innermost = Math.max(innermost, count);
            }
        }
        return nested * innermost * text.length();
    }
}
