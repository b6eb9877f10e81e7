package dev.highwater.console.setup;

import dev.highwater.model.ColumnType;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/** One of the fields that rank a change log's records. Emptying its name takes it away. */
record OrderRow(int index, Form<Values> form) implements Rows.Row<OrderRow> {

    static final String LIST = "input.orderBy";

    static final class Values implements FormValues {
        Verbatim field = Verbatim.EMPTY;

        /** It has no default, since numbers that are ranked as text give wrong rows and no error. */
        @Nullable
        ColumnType type;
    }

    static OrderRow of(DefinitionJson element, int index) {
        return new OrderRow(index, Form.of(element, Values::new));
    }

    @Override
    public OrderRow with(MultiValueMap<String, String> posted) {
        return new OrderRow(index, form.with(posted, input("")));
    }

    @Override
    public String input(String field) {
        return LIST + "[" + index + "]." + field;
    }

    @Override
    public boolean isBlank() {
        return form.values().field.text().isEmpty();
    }
}
