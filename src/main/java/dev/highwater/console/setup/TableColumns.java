package dev.highwater.console.setup;

import static java.util.stream.Collectors.toMap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/**
 * The columns of a table's form as they stand.
 *
 * @param rows the definition's columns and those that were added, in their order, and one blank row in which to add another
 */
record TableColumns(List<ColumnRow> rows, RowOrder keyOrder) {

    /** @param shown every row that has been shown, by its index */
    static TableColumns of(List<ColumnRow> shown, TableValues values) {
        int count = shown.size();
        while (count > 1 && shown.get(count - 2).isBlank()) {
            count--;
        }
        return new TableColumns(
                RowOrder.of(values.columnOrder).arrange(shown.subList(0, count)), RowOrder.of(values.keyOrder));
    }

    public List<ColumnRow> loaded() {
        return rows.stream().filter(ColumnRow::isLoaded).toList();
    }

    /** In the order of the fields in a file without a header. */
    public List<ColumnRow> inFiles() {
        return declared().stream().filter(ColumnRow::isInFiles).toList();
    }

    /** In the order of the columns, but for those that were given another. One that is not loaded stays, and is refused. */
    public List<ColumnRow> key() {
        return keyOrder.arrange(rows.stream().filter(ColumnRow::isKey).toList());
    }

    /** Whether a column of the files is left out altogether, so that those after it move up. */
    public boolean dropsOne() {
        return rows.stream().anyMatch(row -> !row.isBlank() && !row.isDeclared() && row.isInFiles());
    }

    /** The choices of an input that names a date or datetime column, with the one that it names now. */
    public Map<String, String> times(String chosen, String none) {
        return choices(row -> row.isLoaded() && row.type().isTemporal(), chosen, none);
    }

    /** The same for an input that names any column. */
    public Map<String, String> named(String chosen, String none) {
        return choices(ColumnRow::isDeclared, chosen, none);
    }

    private Map<String, String> choices(Predicate<ColumnRow> offered, String chosen, String none) {
        Map<String, String> choices = new LinkedHashMap<>(Map.of("", none));
        rows.stream()
                .filter(row -> offered.test(row) || row.id().equals(chosen))
                .forEach(row -> choices.put(row.id(), row.name()));
        return choices;
    }

    List<ColumnRow> declared() {
        return rows.stream().filter(ColumnRow::isDeclared).toList();
    }

    /** Writes the columns and the key, and has the other fields follow the columns that were renamed. */
    void writeTo(DefinitionJson target) {
        ArrayNode columns = target.json().putArray("columns");
        declared().forEach(row -> columns.add(row.definition().json()));
        List<String> key = key().stream().map(ColumnRow::name).toList();
        if (!key.equals(target.texts("primaryKey"))) {
            target.remove("primaryKey");
            key.forEach(name -> target.json().withArray("primaryKey").add(name));
        }
        Map<String, String> names =
                rows.stream().collect(toMap(ColumnRow::id, ColumnRow::name, (first, later) -> first));
        fieldsNamingColumns(target)
                .forEach(field ->
                        Optional.ofNullable(names.get(target.text(field))).ifPresent(name -> target.set(field, name)));
    }

    private static Stream<String> fieldsNamingColumns(DefinitionJson table) {
        return Stream.of(
                        Stream.of("lastUpdated", "partitionBy.column", "distributeBy.column"),
                        IntStream.range(0, table.get("filter").size()).mapToObj(i -> "filter[" + i + "].column"),
                        IntStream.range(0, table.get("checks").size()).mapToObj(i -> "checks[" + i + "].column"),
                        IntStream.range(0, table.get("clusterBy").size()).mapToObj(i -> "clusterBy[" + i + "]"))
                .flatMap(Function.identity());
    }
}
