package dev.highwater.console.setup;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * What a change log has that a single input cannot hold. Its first pattern shares the input of a file set's, so that it
 * stays when another kind of input is chosen.
 */
record ChangeLogForm(Rows<PatternRow> morePatterns, Rows<OrderRow> order) {

    private static final String PATTERN = "input.pattern";
    private static final String OPERATION = "input.operation";
    private static final String DELETED_ROW = "input.deletedRow";
    private static final Pattern OF_PATTERN = Pattern.compile("input\\.pattern\\[(\\d+)]");

    /** Stands for the empty {@code deletedRow}, since an empty input leaves its field out. */
    private static final String RECORD_ITSELF = "\"\"";

    /** How many rows it has shown of each list. */
    record Counts(int patterns, int order) {
        static final Counts AS_DEFINED = new Counts(0, 0);
    }

    /** Puts a definition into the shape that the inputs have. {@link #writeTo} undoes it. */
    static void spread(DefinitionJson definition) {
        if (definition.get(PATTERN) instanceof ArrayNode patterns) {
            ArrayNode more = patterns.arrayNode();
            patterns.valueStream().skip(1).forEach(text -> more.addObject().set("text", text));
            definition.set(PATTERN, patterns.path(0).asString(""));
            definition.set(PatternRow.LIST, more);
        }
        if (definition.get(DELETED_ROW).isString()
                && definition.text(DELETED_ROW).isEmpty()) {
            definition.set(DELETED_ROW, RECORD_ITSELF);
        }
    }

    static ChangeLogForm of(DefinitionJson base, Counts counts) {
        return new ChangeLogForm(
                Rows.of(base, PatternRow.LIST, PatternRow::of, counts.patterns()),
                Rows.of(base, OrderRow.LIST, OrderRow::of, counts.order()));
    }

    Counts counts() {
        return new Counts(morePatterns.shown().size(), order.shown().size());
    }

    ChangeLogForm with(MultiValueMap<String, String> posted) {
        return new ChangeLogForm(morePatterns.with(posted), order.with(posted));
    }

    /** Whether its own fields rank the changes, so that {@code lastUpdated} does not. */
    public boolean isOrdered() {
        return !order.filled().isEmpty();
    }

    Optional<String> value(String input) {
        return morePatterns.value(input).or(() -> order.value(input));
    }

    void addTyped(Map<String, String> typed) {
        morePatterns.addTyped(typed);
        order.addTyped(typed);
    }

    String inputOf(String field) {
        Matcher pattern = OF_PATTERN.matcher(field);
        if (!pattern.matches()) {
            return order.inputOf(field);
        }
        int place = Integer.parseInt(pattern.group(1));
        return place == 0 ? PATTERN : morePatterns.filled().get(place - 1).input("text");
    }

    /** What the page has put away is left out: the values of an operation without its field, and nesting in CSV. */
    void writeTo(DefinitionJson target, boolean readsCsv) {
        morePatterns.writeTo(target);
        JsonNode more = target.get(PatternRow.LIST);
        if (more.isArray()) {
            ArrayNode patterns = target.json().arrayNode().add(target.text(PATTERN));
            more.forEach(row -> patterns.add(row.path("text")));
            target.set(PATTERN, patterns);
        }
        order.writeTo(target);
        if (target.text(OPERATION + ".field").isEmpty()) {
            target.remove(OPERATION);
        }
        if (readsCsv) {
            target.remove("input.row");
            target.remove(DELETED_ROW);
        } else if (target.text(DELETED_ROW).equals(RECORD_ITSELF)) {
            target.set(DELETED_ROW, "");
        }
    }
}
