package dev.highwater.console.setup;

import dev.highwater.definition.StoredJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * A bean with a field for each input of a form, named as in the API and set to what holds while a definition leaves it
 * out. A field is a string, a boolean, an enum, a {@link Verbatim}, a {@link Numeral}, a {@link Listing},
 * {@link Codes}, or a group of further values.
 * One that is marked {@code @JsonIgnore} is the form's own, and no part of the definition.
 */
interface FormValues {

    /** Text whose spaces count, as in a delimiter or a file's name. A string loses those at its ends. */
    record Verbatim(String text) {
        static final Verbatim EMPTY = new Verbatim("");
    }

    /** Texts with commas between them. One that is empty, or has a comma or spaces at its ends, stands in quotes as in JSON. */
    record Listing(String text) {
        static final Listing EMPTY = new Listing("");

        private static final Pattern ITEM = Pattern.compile(
                "(\"(?:[^\"\\\\\\p{Cntrl}]|\\\\[\"\\\\/bfnrt]|\\\\u\\p{XDigit}{4})*+\")(?=\\s*(?:,|$))|[^,\\s][^,]*");
        private static final Pattern PLAIN = Pattern.compile("(?U)(?![\\s\"])[^,\\p{Cntrl}]+(?<!\\s)");

        static String textOf(List<String> items) {
            return items.stream().map(Listing::spell).collect(Collectors.joining(", "));
        }

        List<String> items() {
            return ITEM.matcher(text).results().map(Listing::read).toList();
        }

        private static String spell(String item) {
            return PLAIN.matcher(item).matches() ? item : StoredJson.write(item);
        }

        private static String read(MatchResult item) {
            return item.group(1) == null ? item.group().strip() : StoredJson.read(item.group(), String.class);
        }
    }

    /** As a {@link Listing}, but {@code null} stands for no value. The text of that name is in quotes. */
    record Codes(String text) {
        static final Codes EMPTY = new Codes("");

        private static final String NULL = "null";

        static String textOf(JsonNode list) {
            return list.valueStream()
                    .map(code -> code.isString() && !code.stringValue().equals(NULL)
                            ? Listing.spell(code.stringValue())
                            : code.toString())
                    .collect(Collectors.joining(", "));
        }

        ArrayNode items() {
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            Listing.ITEM
                    .matcher(text)
                    .results()
                    .forEach(item -> items.add(item.group().strip().equals(NULL) ? null : Listing.read(item)));
            return items;
        }
    }

    /** A number as it was typed. What is no number stays text, and is refused as the API would refuse it. */
    record Numeral(String text) {
        static final Numeral EMPTY = new Numeral("");

        static Numeral of(double number) {
            return new Numeral(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
        }
    }
}
