package dev.highwater.cli.files;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts environment variables into a scalar. No fault quotes a value. */
record Variables(Map<String, String> environment, Faults faults) {

    private static final Pattern SIGN = Pattern.compile("\\$\\$|\\$\\{(?:([A-Za-z_][A-Za-z0-9_]*+)(?::-([^{}]*+))?})?");

    /** The text that is read as the given one. */
    static String escaped(String text) {
        return text.replace("$", "$$");
    }

    static boolean areIn(String written) {
        return written.replace("$$", "").contains("${");
    }

    String expand(String written, Place place) {
        return written.indexOf('$') < 0
                ? written
                : SIGN.matcher(written).replaceAll(sign -> Matcher.quoteReplacement(valueOf(sign, place)));
    }

    private String valueOf(MatchResult sign, Place place) {
        if (sign.group().equals("$$")) {
            return "$";
        }
        String name = sign.group(1);
        if (name == null) {
            faults.add(
                    place,
                    "a variable is ${NAME}, or ${NAME:-default} without braces in the default. For the text ${ write $${");
            return sign.group();
        }
        String value = environment.get(name);
        String fallback = sign.group(2);
        if (fallback != null && (value == null || value.isEmpty())) {
            return fallback.replace("$$", "$");
        }
        if (value == null) {
            faults.add(place, "the variable %s is not set".formatted(name));
            return sign.group();
        }
        if (value.indexOf('\uFFFD') >= 0) {
            faults.add(place, "the variable %s is not text in this locale. Set LC_ALL=C.UTF-8".formatted(name));
        }
        return value;
    }
}
