package dev.highwater.model;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition after validation, with its defaults filled in: all that planning, reading and storing need.
 *
 * @param columns those that the table holds
 * @param primaryKey empty for a table without a key, which has no {@code lastUpdated} either
 * @param lastUpdated null also where the input holds each key once, so that no changes compete for it
 * @param timeZone of date-times that are written without one
 */
public record TableSpec(
        String name,
        Input input,
        CsvDialect csv,
        List<Column> columns,
        List<UnstoredColumn> unstored,
        List<String> primaryKey,
        @Nullable String lastUpdated,
        ZoneId timeZone,
        List<Condition> filter,
        Policies policies,
        Layout layout,
        Tracking tracking,
        List<Check> checks,
        TargetName target) {

    public boolean hasKey() {
        return !primaryKey.isEmpty();
    }

    /** Whether several changes may compete for one key. If not, a key that comes twice is a fault of the input. */
    public boolean ranksChanges() {
        return hasKey() && input.type().keys() != InputType.Keys.UNIQUE;
    }

    /** Whether its records carry their own operation and order. Its rows then keep that order in {@code _hw_order}. */
    public boolean isChangeLog() {
        return input.changeFields().isPresent();
    }

    /** Whether it has a history of which each change is a version, with a time of its own. */
    public boolean datesChanges() {
        return tracking.history() && (lastUpdated != null || tracking.timeField() != null);
    }

    public boolean hasHashes() {
        return readColumns().stream().anyMatch(Column::isHashed);
    }

    /** Whether an upsert can leave a value as it was. */
    public boolean hasUnchangedValues() {
        return input.changeFields().map(ChangeFields::unchanged).isPresent();
    }

    /** The fields that rank the records of a change log, in turn. */
    public List<OrderField> orderFields() {
        return lastUpdated != null
                ? List.of(OrderField.of(lastUpdated, ColumnType.DATETIME))
                : input.changeFields().map(ChangeFields::orderBy).orElse(List.of());
    }

    /** The declared column that a change log means by the field of its operation or its order, if it means one. */
    public Optional<Column> columnForField(String field) {
        String row = input.changeFields().map(ChangeFields::row).orElse("");
        Optional<Column> bySource = declaredColumns().stream()
                .filter(column -> column.source()
                        .field()
                        .map(name -> Pointers.within(row, name))
                        .equals(Optional.of(field)))
                .findFirst();
        return bySource.or(() -> declaredColumns().stream()
                .filter(column ->
                        column.name().equals(field) && !column.isComputed() && (row.isEmpty() || !column.isInFiles()))
                .findFirst());
    }

    public Optional<Column> find(String column) {
        return columns.stream().filter(each -> each.name().equals(column)).findFirst();
    }

    public Column column(String column) {
        return find(column).orElseThrow();
    }

    /** The column's place in a {@link Row}, or -1 for none. */
    public int indexOf(@Nullable String column) {
        return readColumns().stream().map(Column::name).toList().indexOf(column);
    }

    /** The columns of a {@link Row}: the table's, and after them those that are not stored. */
    public List<Column> readColumns() {
        return unstored.isEmpty()
                ? columns
                : Stream.concat(columns.stream(), unstored.stream().map(UnstoredColumn::column))
                        .toList();
    }

    /** The same in the order of the definition, which is that of the fields in a file without a header. */
    public List<Column> declaredColumns() {
        List<Column> all = new ArrayList<>(columns);
        unstored.stream()
                .filter(each -> !each.column().isOwn())
                .forEach(each -> all.add(Math.min(each.position(), all.size()), each.column()));
        return all;
    }

    /** The declared columns whose values matter. Any other is neither stored nor tested nor computed with, and only takes up its field. */
    public List<Column> neededColumns() {
        Stream<String> tested = Stream.concat(filter.stream(), checks.stream().map(Check::condition))
                .map(Condition::column);
        return new Derivation(this)
                .withInputs(Stream.concat(columns.stream().map(Column::name), tested)
                        .toList());
    }

    /** Whether it is among the {@link #neededColumns}, or one that Highwater reads for itself. */
    public boolean needs(Column column) {
        return column.isOwn()
                || unstored.stream().noneMatch(each -> each.column().name().equals(column.name()))
                || neededColumns().stream().anyMatch(needed -> needed.name().equals(column.name()));
    }

    /** The key's columns, with each computed one replaced by those that are read for it. */
    public List<Column> readForKey() {
        return new Derivation(this).readFor(primaryKey);
    }

    /** The further ones that give a delete its {@code lastUpdated}. */
    public List<Column> readForDeleteTime() {
        List<Column> key = readForKey();
        return new Derivation(this)
                .readFor(Stream.ofNullable(lastUpdated).toList()).stream()
                        .filter(column -> !key.contains(column))
                        .toList();
    }

    /** All that is read of a delete. */
    public List<Column> readForDelete() {
        return Stream.concat(readForKey().stream(), readForDeleteTime().stream())
                .toList();
    }

    /** Whether CSV files in this role name their columns. */
    public boolean hasHeader(FileRole role) {
        return input.headerOf(role).orElse(csv.header());
    }

    /** Whether the order of the declared columns says which field is which, in any of the files. */
    public boolean readsByPosition() {
        return Stream.of(FileRole.values())
                .anyMatch(role -> input.formatOf(role) == FileFormat.CSV && !hasHeader(role));
    }

    public List<Column> keyColumns() {
        return primaryKey.stream().map(this::column).toList();
    }

    /** The conditions that a row has this key, given as one text for each of its columns. */
    public List<Condition> keyEquals(List<String> key) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> new Condition(primaryKey.get(i), Condition.Op.EQ, List.of(key.get(i))))
                .toList();
    }

    /** Whether the other's key has the same columns, under the same transforms and expressions. */
    public boolean spellsKeyAs(TableSpec other) {
        return primaryKey.equals(other.primaryKey) && keySpelling().equals(other.keySpelling());
    }

    private record Spelling(List<Transform> transforms, Optional<String> expression) {}

    private List<Spelling> keySpelling() {
        return new Derivation(this)
                .withInputs(primaryKey).stream()
                        .map(column -> new Spelling(
                                column.alteringTransforms(), column.source().expression()))
                        .toList();
    }

    public @Nullable String partitionColumn() {
        Layout.PartitionBy partitionBy = layout.partitionBy();
        return partitionBy == null ? null : partitionBy.column();
    }

    /** This table and those of the given columns that it does not declare itself, by name or by name in the file. */
    public TableSpec plus(List<Column> added) {
        Stream<Column> others = added.stream()
                .filter(other -> readColumns().stream()
                        .noneMatch(own ->
                                own.name().equals(other.name()) || own.source().equals(other.source())));
        return withColumns(Stream.concat(columns.stream(), others).toList());
    }

    public TableSpec withColumns(List<Column> all) {
        return withColumns(all, unstored);
    }

    public TableSpec withColumns(List<Column> stored, List<UnstoredColumn> others) {
        return new TableSpec(
                name,
                input,
                csv,
                stored,
                others,
                primaryKey,
                lastUpdated,
                timeZone,
                filter,
                policies,
                layout,
                tracking,
                checks,
                target);
    }

    public TableSpec withTracking(Tracking other) {
        return new TableSpec(
                name,
                input,
                csv,
                columns,
                unstored,
                primaryKey,
                lastUpdated,
                timeZone,
                filter,
                policies,
                layout,
                other,
                checks,
                target);
    }

    public TableSpec withPolicies(Policies others) {
        return new TableSpec(
                name,
                input,
                csv,
                columns,
                unstored,
                primaryKey,
                lastUpdated,
                timeZone,
                filter,
                others,
                layout,
                tracking,
                checks,
                target);
    }

    public TableSpec withChecks(Predicate<Check> kept) {
        return new TableSpec(
                name,
                input,
                csv,
                columns,
                unstored,
                primaryKey,
                lastUpdated,
                timeZone,
                filter,
                policies,
                layout,
                tracking,
                checks.stream().filter(kept).toList(),
                target);
    }
}
