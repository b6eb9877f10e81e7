package dev.highwater.input.cdm;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.BoundedPattern;

/** The regular expression or the glob of a partition pattern. RE2 runs it, in a time that is linear in the length of a path. */
record Selector(Pattern expression) {

    private static final Pattern GLOB_PIECE = Pattern.compile("(?s)/\\*\\*(?:/|$)|\\*+|.");

    static Selector ofExpression(String text) {
        try {
            return new Selector(BoundedPattern.compile(text)
                    .orElseThrow(() -> new Unresolved("its pattern %s is too large".formatted(Excerpt.quoted(text)))));
        } catch (PatternSyntaxException e) {
            throw new Unresolved(
                    "its pattern %s is malformed, or looks around or refers back".formatted(Excerpt.quoted(text)));
        }
    }

    static Selector ofGlob(String glob) {
        String path = glob.replace('\\', '/');
        StringBuilder text = new StringBuilder();
        for (Matcher piece = GLOB_PIECE.matcher(path.startsWith("/") ? path : "/" + path);
                text.length() <= BoundedPattern.MAX_CHARS && piece.find(); ) {
            text.append(
                    switch (piece.group()) {
                        case "/**/" -> "/(?:.*/)?";
                        case "/**" -> "/.*";
                        case "?" -> ".";
                        default -> piece.group().startsWith("*") ? "[^/]*" : Pattern.quote(piece.group());
                    });
        }
        return ofExpression(text.toString());
    }

    /** Takes a path below the pattern's root. The standard's library starts it with a slash, and its manual does not. */
    boolean matches(String path) {
        return expression.matches("/" + path) || expression.matches(path);
    }
}
