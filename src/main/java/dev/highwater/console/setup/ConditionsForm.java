package dev.highwater.console.setup;

import java.util.Map;
import java.util.Optional;
import org.springframework.util.MultiValueMap;

/** The filter and the checks of a table's form. */
record ConditionsForm(Rows<ConditionRow> filter, Rows<ConditionRow> checks) {

    /** How many rows it has shown of each list. */
    record Counts(int filter, int checks) {
        static final Counts AS_DEFINED = new Counts(0, 0);
    }

    static ConditionsForm of(DefinitionJson base, Counts counts) {
        return new ConditionsForm(
                rows(base, ConditionRow.FILTER, counts.filter()), rows(base, ConditionRow.CHECKS, counts.checks()));
    }

    private static Rows<ConditionRow> rows(DefinitionJson base, String list, int count) {
        return Rows.of(base, list, (element, index) -> ConditionRow.of(list, element, index), count);
    }

    Counts counts() {
        return new Counts(filter.shown().size(), checks.shown().size());
    }

    ConditionsForm with(MultiValueMap<String, String> posted) {
        return new ConditionsForm(filter.with(posted), checks.with(posted));
    }

    public boolean isEmpty() {
        return filter.filled().isEmpty() && checks.filled().isEmpty();
    }

    Optional<String> value(String input) {
        return filter.value(input).or(() -> checks.value(input));
    }

    void addTyped(Map<String, String> typed) {
        filter.addTyped(typed);
        checks.addTyped(typed);
    }

    String inputOf(String field) {
        return checks.inputOf(filter.inputOf(field));
    }

    /** They still name columns by {@link ColumnRow#id}. */
    void writeTo(DefinitionJson target) {
        filter.writeTo(target);
        checks.writeTo(target);
    }
}
