package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.JsonSyntax;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * A JSON value with the meaning that {@code jsonb} gives it. It stays text, since a tree would take many times its size.
 *
 * @param text has passed {@link JsonSyntax}, and has no space around it
 */
record Json(String text) {

    static final Json NULL = new Json("null");

    /** {@link JsonSyntax} and the limit on a field bound all of these. */
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Counted against the budget for each member that is held while an object's keys are sorted. */
    private static final int CHARACTERS_PER_MEMBER = 128;

    private static final Comparator<String> KEY_ORDER =
            Comparator.<String>comparingInt(key -> key.getBytes(UTF_8).length).thenComparing(TEXT.order());

    static Json checked(String text, JsonSyntax syntax) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            syntax.check(bytes, 0, bytes.length);
        } catch (BadValue notJson) {
            throw new BadValue("takes a text for a jsonb that is not valid as one");
        }
        return new Json(text.trim());
    }

    static Json ofString(String value) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            int escape = "\"\\\b\f\n\r\t".indexOf(character);
            if (escape >= 0) {
                quoted.append('\\').append("\"\\bfnrt".charAt(escape));
            } else if (character < ' ') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                quoted.append(character);
            }
        }
        return new Json(quoted.append('"').toString());
    }

    /** As {@code jsonb_typeof} names it. */
    String kind() {
        return switch (text.charAt(0)) {
            case '{' -> "object";
            case '[' -> "array";
            case '"' -> "string";
            case 't', 'f' -> "boolean";
            case 'n' -> "null";
            default -> "number";
        };
    }

    boolean isObject() {
        return text.charAt(0) == '{';
    }

    boolean isArray() {
        return text.charAt(0) == '[';
    }

    /** Of several with that key, the last. */
    @Nullable
    Json member(String key) {
        List<Json> found = new ArrayList<>();
        if (isObject()) {
            forEach((index, name, value) -> {
                if (key.equals(name)) {
                    found.clear();
                    found.add(value);
                }
            });
        }
        return found.isEmpty() ? null : found.get(0);
    }

    /** Counts from 0, or from the end if negative. */
    @Nullable
    Json element(long position) {
        List<Json> found = new ArrayList<>();
        if (isArray()) {
            long wanted = position < 0 ? size() + position : position;
            forEach((index, name, value) -> {
                if (index == wanted) {
                    found.add(value);
                }
            });
        }
        return found.isEmpty() ? null : found.get(0);
    }

    /** Of an array. */
    long size() {
        return forEach((index, name, value) -> {});
    }

    /** Whether the text is a key of this object, a string in this array, or this string. */
    boolean has(String sought) {
        if (!isArray()) {
            return isObject() ? member(sought) != null : isString(sought);
        }
        AtomicBoolean found = new AtomicBoolean();
        forEach((index, name, value) -> found.compareAndSet(false, value.isString(sought)));
        return found.get();
    }

    BigDecimal number() {
        return Numbers.decimalOf(textOf("number"));
    }

    boolean truth() {
        return Boolean.parseBoolean(textOf("boolean"));
    }

    /** What {@code ->>} gives: a string without its quotes, and null for JSON's null. */
    @Nullable
    String content(TextBudget budget) {
        return equals(NULL) ? null : text.charAt(0) == '"' ? string() : normalText(budget);
    }

    /** With keys sorted and each once, numbers without an exponent, and the least escapes. */
    String normalText(TextBudget budget) {
        StringBuilder written = new StringBuilder();
        write(written, budget);
        return written.toString();
    }

    private void write(StringBuilder written, TextBudget budget) {
        switch (kind()) {
            case "object" -> writeObject(written, budget);
            case "array" -> {
                written.append('[');
                forEach((index, name, value) -> value.write(written.append(index == 0 ? "" : ", "), budget));
                written.append(']');
            }
            case "string" -> written.append(ofString(string()).text());
            case "number" -> written.append(number().toPlainString());
            default -> written.append(text);
        }
        budget.requireRoom(written.length());
    }

    private void writeObject(StringBuilder written, TextBudget budget) {
        budget.spend(text.length());
        SortedMap<String, Json> members = new TreeMap<>(KEY_ORDER);
        forEach((index, name, value) -> {
            budget.requireRoom(index * CHARACTERS_PER_MEMBER);
            members.put(name, value);
        });
        String before = "";
        written.append('{');
        for (Map.Entry<String, Json> member : members.entrySet()) {
            member.getValue()
                    .write(
                            written.append(before)
                                    .append(ofString(member.getKey()).text())
                                    .append(": "),
                            budget);
            before = ", ";
        }
        written.append('}');
    }

    private boolean isString(String sought) {
        return text.charAt(0) == '"' && string().equals(sought);
    }

    private String string() {
        try (JsonParser parser = open()) {
            parser.nextToken();
            return parser.getString();
        }
    }

    private String textOf(String wanted) {
        if (!kind().equals(wanted)) {
            throw new BadValue("casts a JSON %s to a %s; take its text with ->> first".formatted(kind(), wanted));
        }
        return text;
    }

    private interface Visitor {
        /** In an array, the name is empty. */
        void visit(long index, String name, Json value);
    }

    /** Goes through an object or an array, and counts its members. */
    private long forEach(Visitor visitor) {
        try (JsonParser parser = open()) {
            parser.nextToken();
            long count = 0;
            for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
                String name = isObject() ? parser.currentName() : "";
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                boolean isBare = token.isScalarValue() && token != JsonToken.VALUE_STRING;
                visitor.visit(
                        count++,
                        name,
                        new Json(
                                isBare
                                        ? parser.getString()
                                        : text.substring(start, (int)
                                                parser.currentLocation().getCharOffset())));
            }
            return count;
        }
    }

    private JsonParser open() {
        return PARSERS.createParser(ObjectReadContext.empty(), text.toCharArray());
    }
}
