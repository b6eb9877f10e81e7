package dev.highwater.definition;

import dev.highwater.format.value.Literals;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Grain;
import dev.highwater.model.InputType;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.OrderField;
import dev.highwater.model.PathPattern;
import dev.highwater.model.PathValue;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The rules that tie a table's fields to each other. */
record TableRules(TableDefinition definition, TableSpec spec, Violations violations) {

    /** PostgreSQL indexes at most 32 columns, and a partitioned table's key takes in its partition column. */
    private static final int MAX_INDEXED_COLUMNS = 31;

    void check(Limits limits) {
        checkColumns(limits);
        new ExpressionRules(spec, violations).check(limits);
        checkKey();
        checkLayout(limits);
        checkTracking();
        new TargetRules(spec, violations).check(definition.target());
        new CheckRules(spec.checks(), violations).check();
        new HashRules(spec, violations).check();
        spec.input()
                .changeFields()
                .filter(fields -> spec.input().type() == InputType.CHANGES && spec.readsByPosition())
                .ifPresent(this::checkPlaces);
    }

    /** Without a header, only a declared column says where a field lies. */
    private void checkPlaces(ChangeFields fields) {
        if (fields.operation() != null) {
            checkPlace(fields.operation().field(), "input.operation.field");
        }
        OrderField time = spec.tracking().timeField();
        if (time != null) {
            checkPlace(time.field(), "history.timeField.field");
        }
        for (int i = 0; i < fields.orderBy().size(); i++) {
            checkPlace(fields.orderBy().get(i).field(), "input.orderBy[" + i + "].field");
        }
    }

    private void checkPlace(String name, String field) {
        if (!name.isEmpty() && spec.columnForField(name).isEmpty()) {
            violations.add(
                    field,
                    "must name a column, since the files have no header. Declare one in the field's place; it need not be stored");
        }
    }

    private void checkColumns(Limits limits) {
        List<Column> declared = spec.declaredColumns();
        if (declared.stream().noneMatch(Column::isInFiles)) {
            violations.add("columns", "must list at least one column of the files");
        } else if (spec.columns().isEmpty()) {
            violations.add("columns", "must list at least one column that is stored");
        }
        if (declared.size() > limits.maxColumns()) {
            violations.addOverLimit("columns", "has more than the limit of " + limits.maxColumns() + " columns");
        }
        Set<String> names = new HashSet<>();
        List<String> fields = Fields.each(definition.columns(), "columns", (column, field) -> field);
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i);
            Column column = declared.get(i);
            if (!names.add(column.name())) {
                violations.add(field + ".name", "is the name of an earlier column");
            }
            checkPathVariable(column, field + ".fromPath");
            Optional<String> patternFault = Literals.faultOfDatePattern(column);
            patternFault.ifPresent(fault -> violations.add(field + ".datePattern", fault));
            if (patternFault.isEmpty()) {
                Literals.faultOfDefault(spec, column).ifPresent(fault -> violations.add(field + ".default", fault));
            }
        }
    }

    private void checkPathVariable(Column column, String field) {
        String variable = column.source().pathVariable().orElse(null);
        if (variable == null || spec.input().equals(InputDefinition.UNKNOWN)) {
            return;
        }
        Set<String> known = new LinkedHashSet<>(List.of(PathValue.RELATIVE_PATH));
        for (PathPattern pattern : spec.input().pathPatterns()) {
            known.addAll(pattern.variables());
            if (pattern.isDate(variable) && !column.type().isTemporal() && column.type() != ColumnType.STRING) {
                violations.add(field, "is made of date parts, so the column must be a date, a datetime or a string");
                return;
            }
        }
        if (!known.contains(variable)) {
            violations.add(field, "must be one of the path variables: " + String.join(", ", known));
        } else if (variable.equals(PathValue.RELATIVE_PATH) && column.type() != ColumnType.STRING) {
            violations.add(field, "gives text, so the column must be a string");
        }
    }

    private void checkKey() {
        InputType.Keys keys = spec.input().type().keys();
        if (!spec.hasKey() && (keys == InputType.Keys.REQUIRED || keys == InputType.Keys.CHANGED)) {
            violations.add(
                    "primaryKey",
                    "is required for %s input".formatted(spec.input().type().wireName()));
        } else if (!spec.hasKey() && spec.lastUpdated() != null) {
            violations.add("primaryKey", "is required with lastUpdated");
        }
        checkIndexed(
                spec.primaryKey(),
                "primaryKey",
                type -> type.canBeKey() || type == ColumnType.DECIMAL,
                "a string, integer, decimal, guid, date or datetime");
        for (Column column : spec.columns()) {
            if (column.type() == ColumnType.DECIMAL
                    && column.digits() == null
                    && spec.primaryKey().contains(column.name())) {
                violations.add(
                        "primaryKey",
                        "names %s, a decimal that needs a precision to be in a key, such as 38"
                                .formatted(column.name()));
            }
        }
        if (definition.lastUpdated() != null) {
            checkColumn(definition.lastUpdated(), "lastUpdated", type -> type == ColumnType.DATETIME, "a datetime");
        } else if (keys == InputType.Keys.REQUIRED || (keys == InputType.Keys.OPTIONAL && spec.hasKey())) {
            violations.add("lastUpdated", "is required: it decides which change to a key wins");
        }
    }

    private void checkTracking() {
        String loadedAt = spec.tracking().loadedAt();
        if (loadedAt != null && ColumnNames.faultOf(loadedAt).isPresent()) {
            violations.add("loadedAt", "must be a name of up to 63 bytes that is not reserved, such as loaded_at");
        } else if (loadedAt != null && spec.indexOf(loadedAt) >= 0) {
            violations.add("loadedAt", "is the name of a declared column. Highwater adds this one itself");
        }
        if (spec.tracking().history() && !spec.hasKey()) {
            violations.add("history.enabled", "needs a primaryKey, which tells the versions of one row");
        }
        OrderField time = spec.tracking().timeField();
        if (time == null || spec.input().equals(InputDefinition.UNKNOWN)) {
            return;
        }
        if (!spec.isChangeLog()) {
            violations.add("history.timeField", "is for a change log");
        }
        Column read = new Column(
                "time",
                time.type(),
                new ColumnSource.Field(time.field()),
                null,
                time.datePattern(),
                null,
                false,
                null,
                List.of(),
                null);
        Literals.faultOfDatePattern(read).ifPresent(fault -> violations.add("history.timeField.datePattern", fault));
    }

    private void checkLayout(Limits limits) {
        Layout.PartitionBy partitionBy = spec.layout().partitionBy();
        if (partitionBy != null) {
            checkColumn(partitionBy.column(), "partitionBy.column", ColumnType::isTemporal, "a date or datetime");
            if (partitionBy.grain() == Grain.HOUR
                    && typeOf(partitionBy.column()).equals(Optional.of(ColumnType.DATE))) {
                violations.add("partitionBy.grain", "cannot be hour for a date column");
            }
        }
        checkIndexed(spec.layout().clusterBy(), "clusterBy", type -> type != ColumnType.JSON, "other than a json");
        Layout.DistributeBy distributeBy = spec.layout().distributeBy();
        if (distributeBy != null) {
            checkColumn(
                    distributeBy.column(), "distributeBy.column", type -> type != ColumnType.JSON, "other than a json");
            if (spec.hasKey() && !spec.primaryKey().contains(distributeBy.column())) {
                violations.add("distributeBy.column", "must be a column of the primary key");
            }
            if (distributeBy.buckets() < 1) {
                violations.add("distributeBy.buckets", "must be at least 1");
            } else if (distributeBy.buckets() > limits.maxPartitions()) {
                violations.addOverLimit(
                        "distributeBy.buckets", "is over the limit of " + limits.maxPartitions() + " partitions");
            }
        }
    }

    private void checkIndexed(List<String> names, String field, Predicate<ColumnType> fits, String wanted) {
        if (names.size() > MAX_INDEXED_COLUMNS) {
            violations.add(field, "has more than " + MAX_INDEXED_COLUMNS + " columns");
            return;
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.indexOf(names.get(i)) < i) {
                violations.add(field, "names " + names.get(i) + " twice");
            }
            checkColumn(names.get(i), field, fits, wanted);
        }
    }

    private void checkColumn(String name, String field, Predicate<ColumnType> fits, String wanted) {
        if (spec.unstored().stream().anyMatch(each -> each.column().name().equals(name))) {
            violations.add(field, "names " + name + ", which is not stored");
        } else if (spec.find(name).isEmpty()) {
            violations.add(field, "names " + name + ", which is not a column of the table");
        } else if (typeOf(name).filter(fits.negate()).isPresent()) {
            violations.add(field, "names %s, but needs %s column".formatted(name, wanted));
        }
    }

    /** Empty where the type itself was refused, so that one mistake is reported once. */
    private Optional<ColumnType> typeOf(String name) {
        return Fields.elements(definition.columns()).stream()
                .filter(column -> name.equals(column.name()))
                .findFirst()
                .map(ColumnDefinition::type);
    }
}
