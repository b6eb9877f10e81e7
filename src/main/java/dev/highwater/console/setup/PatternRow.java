package dev.highwater.console.setup;

import org.springframework.util.MultiValueMap;

/** One of a change log's patterns after the first. Emptying it takes it away. */
record PatternRow(int index, Form<Values> form) implements Rows.Row<PatternRow> {

    /** The form's own list, which no definition has. */
    static final String LIST = "input.morePatterns";

    static final class Values implements FormValues {
        Verbatim text = Verbatim.EMPTY;
    }

    static PatternRow of(DefinitionJson element, int index) {
        return new PatternRow(index, Form.of(element, Values::new));
    }

    @Override
    public PatternRow with(MultiValueMap<String, String> posted) {
        return new PatternRow(index, form.with(posted, input("")));
    }

    @Override
    public String input(String field) {
        return LIST + "[" + index + "]." + field;
    }

    @Override
    public boolean isBlank() {
        return form.values().text.text().isEmpty();
    }
}
