package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.console.FieldLabels;
import dev.highwater.console.FormErrors;
import dev.highwater.console.FormWords;
import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.node.BooleanNode;

/** The form of one column. A row keeps its place when it or another is left out, so that can be undone. */
record ColumnRow(int index, Form<Values> form) {

    static final class Values implements FormValues {
        String name = "";
        ColumnType type = ColumnType.STRING;
        Verbatim sourceName = Verbatim.EMPTY;

        @JsonProperty("default")
        String defaultValue = "";

        String datePattern = "";

        @Nullable
        BinaryEncoding binaryEncoding;

        Numeral precision = Numeral.EMPTY;
        Numeral scale = Numeral.EMPTY;
        boolean optional;

        @JsonIgnore
        boolean key;

        @JsonIgnore
        boolean load = true;

        /** Whether it stays in the definition, as a column that is not stored, while it is not loaded. */
        @JsonIgnore
        boolean read;
    }

    /** A column of the table, or past its last one, a blank row in which to add another. */
    static ColumnRow of(DefinitionJson table, TableValues settings, int index) {
        DefinitionJson column = table.element("columns", index);
        String name = column.text("name");
        boolean key = !name.isEmpty() && table.texts("primaryKey").contains(name);
        boolean stored = column.get("stored").asBoolean(true);
        boolean hasPlace =
                settings.readsByPosition() && !name.isEmpty() && !column.json().has("fromPath");
        // Where no file names its columns, a renamed one has no name there to hold on to.
        String inFiles = settings.readsByName() ? name : "";
        return new ColumnRow(index, Form.of(column, () -> {
            Values defaults = new Values();
            defaults.key = key;
            defaults.load = stored;
            defaults.read = hasPlace || !stored;
            defaults.sourceName = new FormValues.Verbatim(inFiles);
            return defaults;
        }));
    }

    ColumnRow with(MultiValueMap<String, String> posted) {
        return new ColumnRow(index, form.with(posted, input("")));
    }

    public String input(String field) {
        return "columns[" + index + "]." + field;
    }

    /** What other fields call the column by, whatever its name becomes. */
    public String id() {
        return isAdded() ? "columns[" + index + "]" : form.opened().name;
    }

    public String name() {
        return isRenamed() ? form.values().name.strip() : form.opened().name;
    }

    public ColumnType type() {
        return form.values().type;
    }

    public boolean isBlank() {
        return isAdded() && name().isEmpty();
    }

    public boolean isLoaded() {
        return !isBlank() && form.values().load;
    }

    /** Whether the definition has it, stored or not. */
    public boolean isDeclared() {
        return isLoaded() || (!isBlank() && form.values().read);
    }

    public boolean isBinary() {
        return type() == ColumnType.BINARY;
    }

    public boolean isKey() {
        return !isBlank() && form.values().key;
    }

    public boolean isDecimal() {
        return type() == ColumnType.DECIMAL;
    }

    public String fromPath() {
        return form.base().text("fromPath");
    }

    /** They are told below the row, where they show even while its further settings are folded away. */
    public List<String> faults(@Nullable FormErrors errors) {
        return FormErrors.within(errors, input(""))
                .map(fault -> FieldLabels.of(fault.field()) + " " + FormWords.of(fault.message(), List.of()))
                .toList();
    }

    DefinitionJson definition() {
        DefinitionJson target = form.edited();
        target.set("name", name());
        target.set("type", type().wireName());
        if (!type().isTemporal()) {
            target.remove("datePattern");
        }
        if (!isBinary()) {
            target.remove("binaryEncoding");
        }
        if (!isLoaded()) {
            target.set("stored", BooleanNode.FALSE);
        } else if (form.changes(values -> values.load)) {
            target.remove("stored");
        }
        if (!isDecimal()) {
            target.remove("precision");
            target.remove("scale");
        }
        // A column that is renamed goes on reading the same column of the files.
        boolean renamedInFiles = form.changes(values -> values.sourceName);
        if (fromPath().isEmpty() && (isRenamed() || renamedInFiles)) {
            String inFiles = (renamedInFiles ? form.values() : form.opened()).sourceName.text();
            if (inFiles.isEmpty() || inFiles.equals(name())) {
                target.remove("sourceName");
            } else {
                target.set("sourceName", inFiles);
            }
        }
        return target;
    }

    private boolean isRenamed() {
        return form.changes(values -> values.name);
    }

    private boolean isAdded() {
        return form.base().json().isEmpty();
    }
}
