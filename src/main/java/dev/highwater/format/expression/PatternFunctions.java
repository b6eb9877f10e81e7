package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BOOLEAN;
import static dev.highwater.format.expression.SqlType.TEXT;
import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.BoundedPattern;
import dev.highwater.model.ErrorCode;
import java.util.PrimitiveIterator;

/** {@code like} and regular expressions. Each pattern is a constant, and is matched without backtracking. */
record PatternFunctions(TextBudget budget) {

    /** Compiled both ways, since a further argument says whether case matters. */
    private record Regex(Pattern exact, Pattern ignoringCase) {}

    private record Flags(boolean global, boolean ignoreCase) {}

    /** Is looked for once the other escapes have been taken out, and also has to pass over a class such as {@code [*?]}. */
    private static final Pattern MEANS_OTHERWISE =
            Pattern.compile("\\\\[bBzQpP]|^(?:[^\\[]|\\[[^\\]]*\\])*(?:[*+?}]\\?|\\(\\?[a-zA-Z-])");

    private static final SqlType<Pattern> LIKE = SqlType.setting("pattern", PatternFunctions::likePattern);
    private static final SqlType<Pattern> ILIKE =
            SqlType.setting("pattern", text -> likePattern(TextFunctions.lower(text)));
    private static final SqlType<Regex> REGEX = SqlType.setting("pattern", PatternFunctions::regex);
    private static final SqlType<Flags> FLAGS = SqlType.setting("flags", PatternFunctions::flags);

    void addTo(Functions functions) {
        functions.add("like", TEXT, LIKE, BOOLEAN, (text, pattern) -> pattern.matches(text));
        functions.add("ilike", TEXT, ILIKE, BOOLEAN, (text, pattern) -> pattern.matches(TextFunctions.lower(text)));
        functions.add(
                "~",
                TEXT,
                REGEX,
                BOOLEAN,
                (text, regex) -> regex.exact().matcher(text).find());
        functions.add(
                "~*",
                TEXT,
                REGEX,
                BOOLEAN,
                (text, regex) -> regex.ignoringCase().matcher(text).find());
        functions.add("substring", TEXT, REGEX, TEXT, (text, regex) -> {
            Matcher found = regex.exact().matcher(text);
            return found.find() ? found.group(Math.min(1, found.groupCount())) : null;
        });
        functions.add(
                "regexp_replace",
                TEXT,
                REGEX,
                TEXT,
                TEXT,
                (text, regex, replacement) -> replaced(text, regex, replacement, flags("")));
        functions.add("regexp_replace", TEXT, REGEX, TEXT, FLAGS, TEXT, this::replaced);
    }

    private String replaced(String text, Regex regex, String replacement, Flags flags) {
        Matcher found = (flags.ignoreCase() ? regex.ignoringCase() : regex.exact()).matcher(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int from = 0;
        while (found.find(from)) {
            result.append(text, copied, found.start());
            expand(replacement, found, result);
            copied = found.end();
            boolean isEmpty = found.start() == copied;
            if (!flags.global() || (isEmpty && copied == text.length())) {
                break;
            }
            from = isEmpty ? text.offsetByCodePoints(copied, 1) : copied;
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** A backslash stands before a group's number, before {@code &} for the whole match, or before another. */
    private void expand(String replacement, Matcher found, StringBuilder result) {
        int at = 0;
        while (at < replacement.length()) {
            char escaped =
                    replacement.charAt(at) == '\\' && at + 1 < replacement.length() ? replacement.charAt(at + 1) : ' ';
            int group = "&123456789".indexOf(escaped);
            if (group < 0) {
                result.append(replacement.charAt(at));
            } else if (group <= found.groupCount()) {
                result.append(requireNonNullElse(found.group(group), ""));
            }
            at += group >= 0 || escaped == '\\' ? 2 : 1;
            budget.requireRoom(result.length());
        }
    }

    private static Pattern likePattern(String text) {
        StringBuilder regex = new StringBuilder();
        PrimitiveIterator.OfInt characters = text.codePoints().iterator();
        while (characters.hasNext()) {
            int character = characters.nextInt();
            if (character == '%' || character == '_') {
                regex.append(character == '%' ? ".*" : ".");
            } else if (character != '\\' || characters.hasNext()) {
                regex.append("\\x{%x}".formatted(character == '\\' ? characters.nextInt() : character));
            } else {
                throw Failures.wrongArgument("like", "a pattern that ends with a backslash");
            }
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    private static Regex regex(String text) {
        return new Regex(compiled(text, 0), compiled(text, Pattern.CASE_INSENSITIVE));
    }

    /** Like PostgreSQL, it takes the longest match, and a dot takes a line break too. */
    private static Pattern compiled(String text, int flags) {
        if (MEANS_OTHERWISE.matcher(text.replaceAll("\\\\[^bBzQpP]", "x")).find()) {
            throw new BadValue(
                    "has a pattern with a quantifier that is not greedy, flags of its own, or one of \\b, \\B, \\z, \\Q, \\p and \\P, which PostgreSQL reads otherwise");
        }
        try {
            return BoundedPattern.compile(text, flags | Pattern.LONGEST_MATCH | Pattern.DOTALL)
                    .orElseThrow(() -> new BadValue(
                            ErrorCode.LIMIT_EXCEEDED,
                            "has a pattern of over %d characters, or %d steps with its repetitions written out"
                                    .formatted(BoundedPattern.MAX_CHARS, BoundedPattern.MAX_INSTRUCTIONS)));
        } catch (PatternSyntaxException e) {
            throw new BadValue(
                    "has a pattern that is not in the syntax of RE2, which cannot look around or refer back: "
                            + e.getDescription());
        }
    }

    private static Flags flags(String text) {
        if (!text.matches("[gi]*")) {
            throw Failures.wrongArgument("regexp_replace", "other flags than g and i");
        }
        return new Flags(text.contains("g"), text.contains("i"));
    }
}
