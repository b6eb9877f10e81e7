package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.input.Listing;
import dev.highwater.model.Check;
import dev.highwater.model.Condition;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * A condition of the filter, or a check. Choosing no column takes it away.
 *
 * @param list the field that holds it
 */
record ConditionRow(String list, int index, Form<Values> form) implements Rows.Row<ConditionRow> {

    static final String FILTER = "filter";
    static final String CHECKS = "checks";

    private static final String VALUE = "value";

    /** Stands for the empty text, since an empty input leaves its field out. */
    private static final String EMPTY_TEXT = "\"\"";

    /** Only a check has a name and a severity. */
    static final class Values implements FormValues {
        String name = "";
        Verbatim column = Verbatim.EMPTY;
        Condition.Op op = Condition.Op.EQ;

        /** One operand, or a {@link Listing} of them, as the test takes. */
        @JsonIgnore
        Verbatim value = Verbatim.EMPTY;

        Check.Severity severity = Check.Severity.ERROR;
    }

    static ConditionRow of(String list, DefinitionJson element, int index) {
        DefinitionJson shown = element.copy();
        if (element.get(VALUE).isArray()) {
            shown.set(VALUE, FormValues.Listing.textOf(element.texts(VALUE)));
        } else if (element.get(VALUE).isString() && element.text(VALUE).isEmpty()) {
            shown.set(VALUE, EMPTY_TEXT);
        }
        return new ConditionRow(list, index, Form.of(element, shown, Values::new));
    }

    @Override
    public ConditionRow with(MultiValueMap<String, String> posted) {
        return new ConditionRow(list, index, form.with(posted, input("")));
    }

    @Override
    public String input(String field) {
        return list + "[" + index + "]." + field;
    }

    @Override
    public boolean isBlank() {
        return form.values().column.text().isEmpty();
    }

    public boolean takesValue() {
        return form.values().op != Condition.Op.IS_NULL && form.values().op != Condition.Op.NOT_NULL;
    }

    /** Null where there is nothing to say. */
    public @Nullable String hint() {
        return switch (form.values().op) {
            case IN, NOT_IN -> "With commas between them.";
            case MATCHES -> "A regular expression for the whole value.";
            default -> null;
        };
    }

    private boolean takesList() {
        return form.values().op.takesList();
    }

    @Override
    public DefinitionJson definition() {
        DefinitionJson target = form.edited();
        target.set("op", form.values().op.wireName());
        String text = form.values().value.text();
        if (!form.changes(values -> values.value)
                && takesList() == target.get(VALUE).isArray()
                && takesValue()) {
            return target;
        }
        if (!takesValue() || text.isEmpty()) {
            target.remove(VALUE);
        } else if (takesList()) {
            target.set(VALUE, new FormValues.Listing(text).items());
        } else {
            target.set(VALUE, text.equals(EMPTY_TEXT) ? "" : text);
        }
        return target;
    }
}
