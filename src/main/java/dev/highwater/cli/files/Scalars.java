package dev.highwater.cli.files;

import dev.highwater.cli.files.Shape.Leaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Gives a scalar the type of its field. What does not fit that type stays text, for the service to refuse. */
record Scalars(Variables variables, Faults faults) {

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Set<ScalarStyle> QUOTED = Set.of(ScalarStyle.SINGLE_QUOTED, ScalarStyle.DOUBLE_QUOTED);
    private static final int MAX_NUMBER_CHARS = 1000;
    private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9][0-9]*)");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]{1,6})?");

    /** Numbers that are spelled otherwise once they have been parsed. */
    private static final Pattern RESPELLED = Pattern.compile(".*[eE].*|-0(\\.0+)?");

    JsonNode read(ScalarNode node, Shape shape) {
        Place place = Place.of(node.getStartMark());
        String written = node.getValue();
        String text = variables.expand(written, place);
        if (!node.getTag().equals(YamlDocuments.UNTAGGED)) {
            return tagged(node.getTag(), text, place);
        }
        if (written.isEmpty() && !QUOTED.contains(node.getScalarStyle())) {
            // YAML reads "delimiter: |" and "secret: #abc" so, and "{key: a,b}" as having a key b.
            if (!(shape instanceof Shape.Fields || shape instanceof Shape.ListOf)) {
                faults.add(
                        place,
                        "a value is missing. Write null for none. Put text in quotes if it starts with # & | or >, or has a comma within { }");
            }
            return JSON.nullNode();
        }
        if (node.isPlain() && written.equals("null") && shape != Leaf.LISTED_TEXT) {
            return JSON.nullNode();
        }
        return (shape instanceof Leaf leaf ? typed(text, leaf, node) : Optional.<JsonNode>empty())
                .orElseGet(() -> JSON.stringNode(text));
    }

    private static Optional<JsonNode> typed(String text, Leaf leaf, ScalarNode node) {
        // Within braces a variable needs quotes, so those cannot make text of it where the field takes none.
        boolean takesText = leaf != Leaf.BOOLEAN && leaf != Leaf.INTEGER && leaf != Leaf.NUMBER;
        if (!node.isPlain() && (takesText || !Variables.areIn(node.getValue()))) {
            return Optional.empty();
        }
        return switch (leaf) {
            case TEXT, LISTED_TEXT, TEXT_OR_LIST -> Optional.empty();
            case BOOLEAN -> truth(text.toLowerCase(Locale.ROOT));
            case INTEGER, NUMBER -> number(text);
            case LITERAL, LITERAL_OR_JSON ->
                truth(text)
                        .or(() -> number(text)
                                .filter(number -> !RESPELLED.matcher(text).matches()));
            case JSON -> truth(text).or(() -> number(text));
        };
    }

    private JsonNode tagged(Tag tag, String text, Place place) {
        Optional<JsonNode> number = tag.equals(Tag.INT) || tag.equals(Tag.FLOAT) ? number(text) : Optional.empty();
        if (number.isEmpty() && !tag.equals(Tag.STR)) {
            faults.add(
                    place,
                    "has a tag other than !!str, or !!int or !!float on a number. Put text that starts with ! in quotes");
        }
        return number.orElseGet(() -> JSON.stringNode(text));
    }

    private static Optional<JsonNode> truth(String text) {
        return text.equals("true") || text.equals("false")
                ? Optional.of(JSON.booleanNode(text.equals("true")))
                : Optional.empty();
    }

    /** As a parser of JSON would give it. */
    private static Optional<JsonNode> number(String text) {
        if (text.length() > MAX_NUMBER_CHARS || !NUMBER.matcher(text).matches()) {
            return Optional.empty();
        }
        if (!INTEGER.matcher(text).matches()) {
            return Optional.of(JSON.numberNode(new BigDecimal(text)));
        }
        BigInteger whole = new BigInteger(text);
        if (whole.bitLength() < Integer.SIZE) {
            return Optional.of(JSON.numberNode(whole.intValue()));
        }
        return Optional.of(whole.bitLength() < Long.SIZE ? JSON.numberNode(whole.longValue()) : JSON.numberNode(whole));
    }
}
