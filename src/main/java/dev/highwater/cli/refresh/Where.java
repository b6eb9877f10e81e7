package dev.highwater.cli.refresh;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * A condition of a recompute's scope, which is typed much as in SQL. Values stay text, and the service reads them by
 * the column's type.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Where(
        @JsonIgnore String typed,
        String column,
        String op,
        @Nullable JsonNode value) {

    /** Refuses whatever is more than one condition: taken as a value, it would quietly match nothing. */
    static final class Parser implements ITypeConverter<Where> {

        private static final Map<String, String> OPS = Map.ofEntries(
                Map.entry("=", "eq"),
                Map.entry("!=", "ne"),
                Map.entry("<>", "ne"),
                Map.entry("<", "lt"),
                Map.entry("<=", "le"),
                Map.entry(">", "gt"),
                Map.entry(">=", "ge"),
                Map.entry("in", "in"),
                Map.entry("not in", "notIn"),
                Map.entry("is null", "isNull"),
                Map.entry("is not null", "notNull"),
                Map.entry("is distinct from", "isDistinctFrom"));

        private static final Pattern CONDITION = Pattern.compile("""
                (?isx) (?<column> "(?:[^"]++|"")++" | [^\\s"=<>!]++ ) \\s*+
                (?<op> [=<>!]++ | (?: (?:not\\s+)?in | is\\s+(?:not\\s+)?null | is\\s+distinct\\s+from )\\b ) \\s*+
                (?<operand> .* )""");
        private static final String VALUE = "('(?:[^']++|'')*+'|[^\\s'\",()]++)";
        private static final Pattern NEXT_IN_LIST = Pattern.compile("\\G(?:^\\(|(?!^),)\\s*+" + VALUE + "\\s*+");

        @Override
        public Where convert(String typed) {
            Matcher parts = CONDITION.matcher(typed.strip());
            String op = parts.matches()
                    ? OPS.get(parts.group("op").toLowerCase(Locale.ROOT).replaceAll("\\s+", " "))
                    : null;
            if (op == null) {
                throw new TypeConversionException(
                        "write a condition such as \"id = 7\", \"country in (DE, FR)\" or \"closed is null\"");
            }
            String operand = parts.group("operand");
            JsonNode value = switch (op) {
                case "in", "notIn" -> list(operand);
                case "isNull", "notNull" -> null;
                default -> single(operand);
            };
            if (value == null && !operand.isEmpty()) {
                throw new TypeConversionException("repeat --where for each condition");
            }
            return new Where(typed, unquoted(parts.group("column"), "\""), op, value);
        }

        private static JsonNode list(String operand) {
            ArrayNode values = JsonNodeFactory.instance.arrayNode();
            int end = 0;
            for (Matcher next = NEXT_IN_LIST.matcher(operand); next.find(); end = next.end()) {
                values.add(single(next.group(1)));
            }
            if (values.isEmpty() || !operand.substring(end).equals(")")) {
                throw new TypeConversionException("write a list such as (DE, FR, 'New Zealand')");
            }
            return values;
        }

        private static JsonNode single(String operand) {
            if (!operand.matches(VALUE)) {
                throw new TypeConversionException(
                        "give one value, in single quotes if it has spaces or signs, and repeat --where for each condition");
            }
            if (operand.equalsIgnoreCase("null")) {
                throw new TypeConversionException("test for null with \"is null\" or \"is not null\"");
            }
            return JsonNodeFactory.instance.stringNode(unquoted(operand, "'"));
        }

        private static String unquoted(String text, String quote) {
            return text.startsWith(quote) ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
        }
    }
}
