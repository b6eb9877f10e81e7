package dev.highwater.console.setup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.highwater.console.ChoiceLabels;
import dev.highwater.console.FormErrors;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.Policies;
import dev.highwater.model.Transform;
import dev.highwater.model.Violations.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * The form of a table, new or stored.
 *
 * @param shown every row that has been shown, by its index; the last is blank
 */
record TableForm(Form<TableValues> form, List<ColumnRow> shown, ChangeLogForm changeLog, ConditionsForm conditions)
        implements DefinitionForm {

    private static final Pattern OF_COLUMN = Pattern.compile("columns\\[(\\d+)]\\.(.*)");
    private static final List<String> ONLY_IN_JSON = List.of("clusterBy", "distributeBy");
    private static final List<String> NAME_IN_CATALOG = List.of("input.namespace", "input.table");
    private static final String QUOTE = "csv.quote";

    record Stored(StoredForm inputs, ChangeLogForm.Counts changeLog, ConditionsForm.Counts conditions) {}

    static TableForm of(DefinitionJson definition) {
        DefinitionJson base = definition.copy();
        if (base.get(QUOTE).isString() && base.text(QUOTE).isEmpty()) {
            base.set(QUOTE, ChoiceLabels.NO_QUOTE);
        }
        ChangeLogForm.spread(base);
        return opening(
                base,
                base.get("columns").size() + 1,
                ChangeLogForm.Counts.AS_DEFINED,
                ConditionsForm.Counts.AS_DEFINED);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static TableForm restore(Stored stored) {
        StoredForm inputs = stored.inputs();
        TableForm opened = opening(inputs.base(), inputs.rows(), stored.changeLog(), stored.conditions());
        return inputs.typed().isEmpty() ? opened : opened.with(inputs.asPosted());
    }

    private static TableForm opening(
            DefinitionJson base, int rows, ChangeLogForm.Counts changeLog, ConditionsForm.Counts conditions) {
        List<String> names = base.get("columns")
                .valueStream()
                .map(column -> column.path("name").asString(""))
                .toList();
        RowOrder key = new RowOrder(
                base.texts("primaryKey").stream().map(names::indexOf).toList());
        Form<TableValues> form = Form.of(base, () -> {
            TableValues defaults = new TableValues();
            defaults.keyOrder = key.text();
            defaults.input.byName = !base.get("input.table").isMissingNode();
            return defaults;
        });
        return new TableForm(
                form,
                IntStream.range(0, rows)
                        .mapToObj(i -> ColumnRow.of(base, form.opened(), i))
                        .toList(),
                ChangeLogForm.of(base, changeLog),
                ConditionsForm.of(base, conditions));
    }

    @JsonValue
    Stored stored() {
        SortedMap<String, String> typed = new TreeMap<>();
        form.addTyped("", typed);
        shown.forEach(row -> row.form().addTyped(row.input(""), typed));
        changeLog.addTyped(typed);
        conditions.addTyped(typed);
        return new Stored(new StoredForm(form.base(), shown.size(), typed), changeLog.counts(), conditions.counts());
    }

    TableForm with(MultiValueMap<String, String> posted) {
        Form<TableValues> next = form.with(posted);
        List<ColumnRow> rows = new ArrayList<>(shown);
        rows.replaceAll(row -> row.with(posted));
        while (!rows.get(rows.size() - 1).isBlank()) {
            rows.add(ColumnRow.of(form.base(), form.opened(), rows.size()).with(posted));
        }
        return new TableForm(next, List.copyOf(rows), changeLog.with(posted), conditions.with(posted));
    }

    @Override
    public String value(String name) {
        Matcher column = OF_COLUMN.matcher(name);
        return column.matches()
                ? shown.get(Integer.parseInt(column.group(1))).form().text(column.group(2))
                : changeLog.value(name).or(() -> conditions.value(name)).orElseGet(() -> form.text(name));
    }

    public String name() {
        return form.values().name.strip();
    }

    /** The schema in which the table lies, if its source has this name. */
    public String schemaIn(String source) {
        String schema = form.values().target.schema.strip();
        return schema.isEmpty() ? source : schema;
    }

    /** The table's name in PostgreSQL. */
    public String relation() {
        String table = form.values().target.table.strip();
        return table.isEmpty() ? name() : table;
    }

    public boolean takesOver() {
        return form.values().takeOver;
    }

    public TableColumns columns() {
        return TableColumns.of(shown, form.values());
    }

    public InputType inputType() {
        return requireNonNullElse(form.values().input.type, form.opened().input.type);
    }

    public List<ColumnType> types() {
        return List.of(ColumnType.values());
    }

    public List<String> transforms() {
        return Stream.of(Transform.values()).map(Transform::wireName).toList();
    }

    public boolean isHourly() {
        return inputType() == InputType.HOURLY;
    }

    public boolean isFoundByName() {
        return inputType() == InputType.ICEBERG && form.values().input.byName;
    }

    /** The input as it stands. A pattern that is faulty binds no date. */
    public Input input() {
        DefinitionJson files = edited();
        files.json().retain("input");
        return files.as(TableDefinition.class).value().spec().input();
    }

    /** Where its files lie, in a word. */
    public String location() {
        DefinitionJson files = edited();
        if (isFoundByName()) {
            return files.text("input.namespace") + "." + files.text("input.table");
        }
        return Stream.of("input.root", "input.entity", "input.pattern")
                .map(files::get)
                .flatMap(field -> field.isArray() ? field.valueStream() : Stream.of(field))
                .map(field -> field.asString(""))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" · "))
                .replaceFirst("^\\. · ", "");
    }

    /** Whether {@code lastUpdated} has a meaning for the table's kind of input. */
    public boolean ranksChanges() {
        return switch (inputType().keys()) {
            case REQUIRED, OPTIONAL -> true;
            case CHANGED -> inputType() == InputType.CHANGES && !changeLog.isOrdered();
            case UNIQUE -> false;
        };
    }

    /** Whether a field of its files can lie within another. */
    public boolean readsNested() {
        return Stream.of(FileRole.values())
                .map(form.values().input::formatOf)
                .anyMatch(format -> format != null && format != FileFormat.CSV);
    }

    public boolean readsCsv() {
        return Stream.of(FileRole.values()).anyMatch(this::readsCsvIn);
    }

    /** The inputs that say whether the files of one kind of hourly folder have a header, where those are CSV. */
    public List<String> headerInputs() {
        return Stream.of(FileRole.FULL, FileRole.UPSERTS, FileRole.DELETES)
                .filter(this::readsCsvIn)
                .map(role -> "input." + role.name().toLowerCase(Locale.ROOT) + "Header")
                .toList();
    }

    private boolean readsCsvIn(FileRole role) {
        return form.values().input.formatOf(role) == FileFormat.CSV;
    }

    /** Whether the order of the columns says which field of a file each is. */
    public boolean readsByPosition() {
        return form.values().readsByPosition();
    }

    /** Whether the order of the key says so, for files that have nothing but keys. */
    public boolean readsKeysByPosition() {
        return isHourly() && form.values().readsByPosition(FileRole.DELETES);
    }

    public boolean quarantines() {
        return form.values().onBadRow == Policies.OnBadRow.QUARANTINE;
    }

    /** Whether anything is kept of how the rows change. */
    public boolean tracksChanges() {
        TableValues values = form.values();
        return values.history.enabled
                || values.changeFeed.enabled
                || !values.loadedAt.text().isEmpty();
    }

    /** In words, what the definition has beyond the form; empty if nothing. */
    public String notShown() {
        return ChangeWords.of(
                ONLY_IN_JSON.stream().filter(form.base().json()::has).toList());
    }

    /** Those fields name columns, so an edit of the columns can make them faulty. */
    public List<Violation> faultsNotShown(@Nullable FormErrors errors) {
        return ONLY_IN_JSON.stream()
                .flatMap(field -> FormErrors.within(errors, field))
                .toList();
    }

    /** The faults of the history or the feed that have no input but its checkbox. */
    public List<Violation> faultsOf(String group, @Nullable FormErrors errors) {
        return FormErrors.within(errors, group)
                .filter(fault -> !fault.field().matches("changeFeed\\.retention|history\\.timeField\\..+"))
                .toList();
    }

    /** The delimiter and the header row, which say what columns a CSV file has. */
    String split() {
        return readsCsv() ? value("csv.delimiter") + value("csv.header") : "";
    }

    DefinitionJson definition() {
        DefinitionJson target = edited();
        if (target.text(QUOTE).equals(ChoiceLabels.NO_QUOTE)) {
            target.set(QUOTE, "");
        }
        TableValues.PartitionBy partitionBy = form.values().partitionBy;
        if (partitionBy.column.text().isEmpty()) {
            target.remove("partitionBy");
        } else {
            target.set("partitionBy.grain", partitionBy.grain.wireName());
        }
        conditions.writeTo(target);
        columns().writeTo(target);
        completeTracking(target);
        return target;
    }

    /** What has been turned off keeps its settings, and must then say that it is off. */
    private static void completeTracking(DefinitionJson target) {
        if (target.text("history.timeField.field").isEmpty()) {
            target.remove("history.timeField");
        }
        for (String group : List.of("changeFeed", "history")) {
            if (target.get(group) instanceof ObjectNode settings && !settings.has("enabled")) {
                settings.put("enabled", false);
            }
        }
    }

    /** The input at which a field's fault belongs: the definition does not count the rows that are left out. */
    String inputOf(String field) {
        Matcher column = OF_COLUMN.matcher(field);
        return column.matches()
                ? columns().declared().get(Integer.parseInt(column.group(1))).input(column.group(2))
                : conditions.inputOf(changeLog.inputOf(field));
    }

    /** The settings, with only those of the files that the chosen kind of input takes. */
    private DefinitionJson edited() {
        DefinitionJson target = form.changing(this::undoHiddenInputs).edited();
        target.set("input.type", inputType().wireName());
        if (inputType() == InputType.CHANGES) {
            changeLog.writeTo(target, readsCsv());
        }
        if (inputType() == InputType.SYNAPSE_LINK && form.opened().input.type != inputType()) {
            // They were those of other files, and the page no longer shows them.
            target.remove("csv");
        }
        if (isFoundByName()) {
            target.remove("input.root");
            // Even if they are empty, so that a fault is at an input that the page shows.
            NAME_IN_CATALOG.forEach(field -> target.set(field, target.text(field)));
        } else {
            NAME_IN_CATALOG.forEach(target::remove);
        }
        target.remove(PatternRow.LIST);
        InputDefinition.fieldsForeignTo(inputType()).forEach(field -> target.remove("input." + field));
        return target;
    }

    /** What was typed into an input that the page has since put away is kept, but not written. */
    private void undoHiddenInputs(TableValues values) {
        if (!readsCsv()) {
            values.csv = form.opened().csv;
        }
        if (!quarantines()) {
            values.maxBadPercent = form.opened().maxBadPercent;
        }
        if (!values.changeFeed.enabled) {
            values.changeFeed.retention = form.opened().changeFeed.retention;
        }
        if (!values.history.enabled) {
            values.history.timeField = form.opened().history.timeField;
        }
        TableValues.Files files = values.input;
        files.fullHeader = readsCsvIn(FileRole.FULL) ? files.fullHeader : null;
        files.upsertsHeader = readsCsvIn(FileRole.UPSERTS) ? files.upsertsHeader : null;
        files.deletesHeader = readsCsvIn(FileRole.DELETES) ? files.deletesHeader : null;
    }
}
