package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.console.FieldLabels;
import dev.highwater.console.FormErrors;
import dev.highwater.console.FormWords;
import dev.highwater.input.Listing;
import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/** The form of one column. A row keeps its place when it or another is left out, so that can be undone. */
record ColumnRow(int index, Form<Values> form) {

    private static final List<String> OF_FILES_ALONE =
            List.of("sourceName", "fromPath", "datePattern", "binaryEncoding", "optional");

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
        Listing transforms = Listing.EMPTY;
        String expression = "";

        /** These two are a {@link StoreAsChoice}. */
        @JsonIgnore
        String storeAs = "";

        @JsonIgnore
        String length = StoreAsChoice.USUAL_LENGTH;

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
        boolean hasPlace = settings.readsByPosition() && !name.isEmpty() && isInFiles(column.json());
        // Where no file names its columns, a renamed one has no name there to hold on to.
        String inFiles = settings.readsByName() ? name : "";
        StoreAsChoice storeAs = StoreAsChoice.of(column.text("storeAs"));
        DefinitionJson shown = column.copy();
        shown.set("storeAs", storeAs.kind());
        shown.set("length", storeAs.length());
        return new ColumnRow(index, Form.of(column, shown, () -> {
            Values defaults = new Values();
            defaults.key = key;
            defaults.load = stored;
            defaults.read = hasPlace || !stored;
            defaults.sourceName = new FormValues.Verbatim(inFiles);
            return defaults;
        }));
    }

    static boolean isInFiles(JsonNode column) {
        return !column.has("fromPath") && !column.has("expression");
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

    public boolean isComputed() {
        return !form.values().expression.isBlank();
    }

    public boolean isInFiles() {
        return fromPath().isEmpty() && !isComputed();
    }

    /** Whether the form was opened with it as a column of the files or of their paths. */
    public boolean wasRead() {
        return !isAdded() && form.opened().expression.isEmpty();
    }

    /** What was chosen for another type does not count. */
    public StoreAsChoice storeAs() {
        Values values = form.values();
        return new StoreAsChoice(StoreAs.choices(type()).contains(values.storeAs) ? values.storeAs : "", values.length);
    }

    public Map<String, String> storeAsChoices() {
        Map<String, String> choices = new LinkedHashMap<>(Map.of("", "The usual type"));
        StoreAs.choices(type()).forEach(choice -> choices.put(choice, choice));
        return choices;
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
        if (storeAs().kind().isEmpty() || !isLoaded()) {
            target.remove("storeAs");
        } else if (!storeAs().equals(StoreAsChoice.of(target.text("storeAs")))) {
            target.set("storeAs", storeAs().spelled());
        }
        if (isComputed()) {
            OF_FILES_ALONE.forEach(target::remove);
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
