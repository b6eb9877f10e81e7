package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.highwater.format.FileOutline;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.OrderField;
import dev.highwater.model.Pointers;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TextHasher;
import dev.highwater.model.Transform;
import dev.highwater.model.UnstoredColumn;
import dev.highwater.model.Violations;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The rules for hashed columns, and for what refers to them. */
public record HashRules(TableSpec spec, Violations violations) {

    private static final String HOW_TO_FILTER =
            ". To filter by the clear text, declare the field again under another name, with stored: false and no hash";

    void check() {
        if (!spec.hasHashes()) {
            return;
        }
        List<Column> declared = spec.declaredColumns();
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).isHashed()) {
                checkColumn(declared.get(i), "columns[" + i + "]");
            }
        }
        for (int i = 0; i < spec.filter().size(); i++) {
            checkCondition(spec.filter().get(i), "filter[" + i + "]", HOW_TO_FILTER);
        }
        spec.input().changeFields().ifPresent(this::checkOrder);
    }

    /** For a condition that sees the hash, as all but a check do. */
    public void checkCondition(Condition condition, String field, String advice) {
        if (spec.readColumns().stream()
                .noneMatch(column -> column.isHashed() && column.name().equals(condition.column()))) {
            return;
        }
        if (!condition.values().stream().allMatch(TextHasher::looksLikeHash)) {
            violations.add(
                    field + ".value",
                    "must be a hash of %d lower-case hexadecimal digits, because column %s is hashed%s"
                            .formatted(TextHasher.HASH_CHARS, condition.column(), advice));
        }
    }

    private void checkColumn(Column column, String field) {
        if (column.type() != ColumnType.STRING) {
            violations.add(field + ".transforms", "can have hash only in a string column");
        } else if (column.transforms().indexOf(Transform.HASH)
                < column.transforms().size() - 1) {
            violations.add(field + ".transforms", "can have hash only once, and as the last");
        }
        StoreAs storeAs = column.storeAs();
        if (storeAs != null && requireNonNullElse(storeAs.length(), 0) < TextHasher.HASH_CHARS) {
            violations.add(
                    field + ".storeAs", "must hold a hash, which has %d characters".formatted(TextHasher.HASH_CHARS));
        }
    }

    /** What ranks or dates a change is stored as it was read. */
    private void checkOrder(ChangeFields fields) {
        Set<String> hidden = spec.readColumns().stream()
                .filter(Column::isHashed)
                .flatMap(this::withUnstoredInputs)
                .filter(Column::isInFiles)
                .map(column -> placeOf(column, fields))
                .collect(toSet());
        BiConsumer<OrderField, String> refuseIfHidden = (order, field) -> {
            String place = spec.columnForField(order.field())
                    .filter(Column::isInFiles)
                    .map(column -> placeOf(column, fields))
                    .orElseGet(() -> loosely(order.field()));
            if (hidden.contains(place)) {
                violations.add(
                        field, "names a field that is hashed, and would be stored in clear to rank or date changes");
            }
        };
        for (int i = 0; i < fields.orderBy().size(); i++) {
            refuseIfHidden.accept(fields.orderBy().get(i), "input.orderBy[" + i + "].field");
        }
        OrderField time = spec.tracking().timeField();
        if (time != null) {
            refuseIfHidden.accept(time, "history.timeField.field");
        }
    }

    private Stream<Column> withUnstoredInputs(Column hashed) {
        List<Column> found = new ArrayList<>(List.of(hashed));
        for (int i = 0; i < found.size(); i++) {
            List<String> inputs = found.get(i).source().inputs();
            found.addAll(spec.unstored().stream()
                    .map(UnstoredColumn::column)
                    .filter(column -> inputs.contains(column.name()) && !found.contains(column))
                    .toList());
        }
        return found.stream();
    }

    private static String placeOf(Column column, ChangeFields fields) {
        return loosely(Pointers.within(fields.row(), column.sourceName()));
    }

    /** The same for all names and pointers that could find one field. */
    private static String loosely(String field) {
        return FileOutline.identities(List.of(field.startsWith("/") ? field.substring(1) : field))
                .get(0);
    }
}
