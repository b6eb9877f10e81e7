package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BINARY;
import static dev.highwater.format.expression.SqlType.BOOLEAN;
import static dev.highwater.format.expression.SqlType.INTEGER;
import static dev.highwater.format.expression.SqlType.JSON;
import static dev.highwater.format.expression.SqlType.TEXT;
import static dev.highwater.format.expression.SqlType.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import org.springframework.util.DigestUtils;
import org.springframework.util.StringUtils;

/** Functions of text. They count Unicode's code points, from 1, as PostgreSQL does. */
record TextFunctions(Casts casts, TextBudget budget) {

    void addTo(Functions functions) {
        functions.addForm("||", this::joined);
        functions.addForm("concat", parts -> concat(Term.constant(TEXT, ""), parts, "concat"));
        functions.addForm("concat_ws", parts -> {
            Functions.requireCount("concat_ws", parts, 2, Integer.MAX_VALUE);
            return concat(casts.explicit(parts.get(0), TEXT), parts.subList(1, parts.size()), "concat_ws");
        });
        functions.add("lower", TEXT, TEXT, TextFunctions::lower);
        functions.add("upper", TEXT, TEXT, text -> mapped(text, Character::toUpperCase));
        functions.add("length", TEXT, INTEGER, text -> (long) length(text));
        functions.add("char_length", TEXT, INTEGER, text -> (long) length(text));
        functions.add("octet_length", TEXT, INTEGER, text -> (long) text.getBytes(UTF_8).length);
        functions.add("octet_length", BINARY, INTEGER, bytes -> (long) bytes.length);
        functions.add("md5", TEXT, TEXT, text -> DigestUtils.md5DigestAsHex(text.getBytes(UTF_8)));
        functions.add("md5", BINARY, TEXT, DigestUtils::md5DigestAsHex);
        functions.add(
                "reverse", TEXT, TEXT, text -> new StringBuilder(text).reverse().toString());
        functions.add("starts_with", TEXT, TEXT, BOOLEAN, String::startsWith);
        functions.add("strpos", TEXT, TEXT, INTEGER, TextFunctions::position);
        functions.add("left", TEXT, INTEGER, TEXT, TextFunctions::left);
        functions.add("right", TEXT, INTEGER, TEXT, TextFunctions::right);
        for (String name : List.of("substr", "substring")) {
            functions.add(
                    name, TEXT, INTEGER, TEXT, (text, from) -> text.substring(offsetOf(text, Math.max(from, 1) - 1)));
            functions.add(name, TEXT, INTEGER, INTEGER, TEXT, TextFunctions::substring);
        }
        functions.add("split_part", TEXT, TEXT, INTEGER, TEXT, TextFunctions::part);
        functions.add("replace", TEXT, TEXT, TEXT, TEXT, this::replaced);
        functions.add("translate", TEXT, TEXT, TEXT, TEXT, TextFunctions::translated);
        addWithFill(functions, "btrim", (text, unwanted) -> trimEnd(trimStart(text, unwanted), unwanted));
        addWithFill(functions, "ltrim", TextFunctions::trimStart);
        addWithFill(functions, "rtrim", TextFunctions::trimEnd);
        addPadding(functions, "lpad", (text, padding) -> padding + text);
        addPadding(functions, "rpad", (text, padding) -> text + padding);
    }

    /** Each character by itself, whatever its language and its neighbours. */
    static String lower(String text) {
        return mapped(text, Character::toLowerCase);
    }

    /** A negative count leaves off so many at the end. */
    static String left(String text, long count) {
        return text.substring(0, offsetOf(text, count < 0 ? length(text) + count : count));
    }

    private Term<String> joined(List<Term<?>> both) {
        boolean hasText = both.stream().anyMatch(side -> side.is(TEXT) || side.is(UNKNOWN));
        if (!hasText || both.stream().anyMatch(side -> side.is(JSON) || side.is(BINARY))) {
            throw Failures.wrongArgument(
                    "||",
                    "a %s and a %s value, but it joins texts; cast them to text, or put ->> in brackets"
                            .formatted(both.get(0).type(), both.get(1).type()));
        }
        return Functions.of(
                casts.explicit(both.get(0), TEXT), casts.explicit(both.get(1), TEXT), TEXT, (one, other) -> {
                    budget.requireRoom((long) one.length() + other.length());
                    return one + other;
                });
    }

    private Term<String> concat(Term<String> separator, List<Term<?>> parts, String name) {
        Functions.requireCount(name, parts, 1, Integer.MAX_VALUE);
        List<Term<String>> texts = parts.stream()
                .map(part -> part.is(BOOLEAN)
                        ? part.as(BOOLEAN).map(TEXT, value -> value ? "t" : "f")
                        : casts.explicit(part, TEXT))
                .toList();
        return new Term<>(TEXT, row -> {
            String between = separator.of(row);
            StringJoiner joined = new StringJoiner(requireNonNullElse(between, ""));
            for (Term<String> each : texts) {
                String text = each.of(row);
                if (text != null) {
                    budget.requireRoom(joined.add(text).length());
                }
            }
            return between == null ? null : joined.toString();
        });
    }

    private static void addWithFill(Functions functions, String name, Functions.Of2<String, String, String> trim) {
        functions.add(name, TEXT, TEXT, text -> trim.apply(text, " "));
        functions.add(name, TEXT, TEXT, TEXT, trim);
    }

    private void addPadding(Functions functions, String name, BinaryOperator<String> attach) {
        Functions.Of3<String, Long, String, String> pad = (text, length, fill) -> {
            long lacking = Math.max(length, 0) - length(text);
            if (lacking <= 0 || fill.isEmpty()) {
                return left(text, Math.max(length, 0));
            }
            budget.requireRoom(length);
            return attach.apply(text, fill.repeat((int) (lacking / length(fill))) + left(fill, lacking % length(fill)));
        };
        functions.add(name, TEXT, INTEGER, TEXT, (text, length) -> pad.apply(text, length, " "));
        functions.add(name, TEXT, INTEGER, TEXT, TEXT, pad);
    }

    private String replaced(String text, String sought, String replacement) {
        if (sought.isEmpty()) {
            return text;
        }
        budget.requireRoom(text.length()
                + (long) StringUtils.countOccurrencesOf(text, sought) * (replacement.length() - sought.length()));
        return text.replace(sought, replacement);
    }

    private static String mapped(String text, IntUnaryOperator change) {
        StringBuilder changed = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            changed.appendCodePoint(change.applyAsInt(text.codePointAt(at)));
        }
        return changed.toString();
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Where so many characters end, or the text does. */
    private static int offsetOf(String text, long characters) {
        return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(characters, length(text))));
    }

    private static long position(String text, String sought) {
        int at = text.indexOf(sought);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
    }

    private static String right(String text, long count) {
        return text.substring(offsetOf(text, count < 0 ? -Math.max(count, -Long.MAX_VALUE) : length(text) - count));
    }

    private static String substring(String text, long from, long count) {
        if (count < 0) {
            throw Failures.wrongArgument("substring", "a negative length");
        }
        long end = from > 0 && count > Long.MAX_VALUE - from ? Long.MAX_VALUE : from + count;
        return text.substring(offsetOf(text, Math.max(from, 1) - 1), offsetOf(text, Math.max(end, 1) - 1));
    }

    /** A negative number counts from the end. */
    private static String part(String text, String separator, long number) {
        if (number == 0) {
            throw Failures.wrongArgument("split_part", "the position 0");
        }
        int count = StringUtils.countOccurrencesOf(text, separator) + 1;
        long index = number < 0 ? count + number : number - 1;
        if (index < 0 || index >= count) {
            return "";
        }
        int from = 0;
        for (long passed = 0; passed < index; passed++) {
            from = text.indexOf(separator, from) + separator.length();
        }
        return text.substring(from, index == count - 1 ? text.length() : text.indexOf(separator, from));
    }

    private static String translated(String text, String from, String to) {
        int[] replacements = to.codePoints().toArray();
        StringBuilder changed = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            int at = from.indexOf(character);
            if (at < 0) {
                changed.appendCodePoint(character);
            } else if (from.codePointCount(0, at) < replacements.length) {
                changed.appendCodePoint(replacements[from.codePointCount(0, at)]);
            }
        });
        return changed.toString();
    }

    private static String trimStart(String text, String unwanted) {
        int from = 0;
        while (from < text.length() && unwanted.indexOf(text.codePointAt(from)) >= 0) {
            from = text.offsetByCodePoints(from, 1);
        }
        return text.substring(from);
    }

    private static String trimEnd(String text, String unwanted) {
        int to = text.length();
        while (to > 0 && unwanted.indexOf(text.codePointBefore(to)) >= 0) {
            to = text.offsetByCodePoints(to, -1);
        }
        return text.substring(0, to);
    }
}
