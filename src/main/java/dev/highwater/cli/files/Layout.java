package dev.highwater.cli.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Lays JSON out as lines of YAML, with comments. */
final class Layout {

    private static final int WIDTH = 120;
    private static final String STEP = "  ";

    /** YAML looks no further than 1,024 characters for the colon of a key, unless a question mark announces it. */
    private static final int MAX_SIMPLE_KEY_CHARS = 1000;

    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069\\uFEFF\\uFFFE\\uFFFF]");

    private final Spelling spelling;
    private final IdentityHashMap<JsonNode, List<String>> above;
    private final IdentityHashMap<JsonNode, List<String>> within;
    private final List<String> lines = new ArrayList<>();

    /**
     * Starts without lines.
     *
     * @param above the comments before an item of a list
     * @param within the comments after a mapping's last field
     */
    Layout(
            Spelling spelling,
            IdentityHashMap<JsonNode, List<String>> above,
            IdentityHashMap<JsonNode, List<String>> within) {
        this.spelling = spelling;
        this.above = above;
        this.within = within;
    }

    List<String> lines() {
        return lines;
    }

    /** Wraps a text, each of whose lines stays a comment. */
    void comment(String indent, String text) {
        for (String paragraph : text.stripTrailing().split("\\R", -1)) {
            String printable = UNPRINTABLE
                    .matcher(paragraph)
                    .replaceAll(
                            found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
            StringBuilder line = new StringBuilder(indent + "#");
            for (String word : printable.split(" ", -1)) {
                if (line.length() > indent.length() + 1 && line.length() + 1 + word.length() > WIDTH) {
                    lines.add(line.toString().stripTrailing());
                    line = new StringBuilder(indent + "#" + STEP);
                }
                line.append(' ').append(word);
            }
            lines.add(line.toString().stripTrailing());
        }
    }

    /** Writes a mapping with a line for each field. The first line starts with {@code lead}, as long as the indentation. */
    void block(String lead, JsonNode mapping, Shape shape) {
        String indent = " ".repeat(lead.length());
        if (mapping.isEmpty()) {
            lines.add(lead + "{}");
        }
        String start = lead;
        for (String name : namesOf(mapping, shape)) {
            field(start + spelling.text(name) + ":", indent + STEP, mapping.get(name), shape.field(name));
            start = indent;
        }
        within.getOrDefault(mapping, List.of()).forEach(text -> comment(indent, text));
    }

    private void field(String key, String indent, JsonNode value, Shape shape) {
        if (staysOnLine(key + " ", value, shape)) {
            return;
        }
        lines.add(key);
        if (value.isObject()) {
            block(indent, value, shape);
            return;
        }
        for (JsonNode item : value) {
            above.getOrDefault(item, List.of()).forEach(text -> comment(indent, text));
            if (staysOnLine(indent + "- ", item, shape.item())) {
                continue;
            }
            if (item.isObject()) {
                block(indent + "- ", item, shape.item());
            } else {
                lines.add(indent + "- " + flow(item, shape.item()));
            }
        }
    }

    /** Writes the value after the start of a line, unless it reads better on lines of its own. */
    private boolean staysOnLine(String start, JsonNode value, Shape shape) {
        boolean mayBreak = !value.isEmpty() && (value.isArray() || shape instanceof Shape.Fields);
        if (mayBreak && !isFlat(value, shape)) {
            return false;
        }
        String line = start + flow(value, shape);
        if (mayBreak && line.length() > WIDTH) {
            return false;
        }
        lines.add(line);
        return true;
    }

    /** Whether it holds neither a comment nor a record. */
    private boolean isFlat(JsonNode value, Shape shape) {
        Stream<Shape> parts = value.isArray()
                ? Stream.of(shape)
                : value.propertyNames().stream().map(shape::field);
        return !within.containsKey(value)
                && parts.noneMatch(part -> part instanceof Shape.Fields || part.item() instanceof Shape.Fields);
    }

    private String flow(JsonNode value, Shape shape) {
        if (value.isArray()) {
            return value.valueStream().map(item -> flow(item, shape.item())).collect(joining(", ", "[", "]"));
        }
        if (value.isObject()) {
            return namesOf(value, shape).stream()
                    .map(name -> flowKey(name) + ": " + flow(value.get(name), shape.field(name)))
                    .collect(joining(", ", "{", "}"));
        }
        return spelling.value(value);
    }

    private String flowKey(String name) {
        String key = spelling.text(name);
        return key.length() > MAX_SIMPLE_KEY_CHARS ? "? " + key + " " : key;
    }

    /** In the API's order, and then those that a newer service has added. */
    private static Set<String> namesOf(JsonNode mapping, Shape shape) {
        Set<String> names = new LinkedHashSet<>();
        if (shape instanceof Shape.Fields fields) {
            fields.members().keySet().stream().filter(mapping::has).forEach(names::add);
        }
        names.addAll(mapping.propertyNames());
        return names;
    }
}
