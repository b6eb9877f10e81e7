package dev.highwater.definition;

import static java.util.stream.Collectors.toSet;

import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.Check;
import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileRole;
import dev.highwater.model.TableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The step from one definition of a table to the next. */
public record TableEdit(TableSpec before, TableSpec after) {

    /**
     * The fields whose change makes the same files give other rows, so that the rows already there must be derived
     * again. A setting that only settles what could not be read without it may be added freely.
     */
    public List<String> fieldsNeedingFullRefresh() {
        // A check that only warns or is removed changes no row, and neither does a column that is read for it alone.
        Set<Condition> enforced = enforcedBy(after);
        TableEdit decisive = new TableEdit(
                before.withChecks(check -> check.rejects() && enforced.contains(check.condition())),
                after.withChecks(Check::rejects));
        List<String> fields = decisive.changedFields();
        note(fields, "checks", !enforcedBy(before).containsAll(enforced));
        return fields;
    }

    private static Set<Condition> enforcedBy(TableSpec table) {
        return table.checks().stream()
                .filter(Check::rejects)
                .map(Check::condition)
                .collect(toSet());
    }

    private List<String> changedFields() {
        List<String> fields = new ArrayList<>();
        note(fields, "input", !after.input().readsSameFilesAs(before.input()) || headerChanged(true));
        note(fields, "csv", dialectChanged(before.csv(), after.csv()) || headerChanged(false));
        note(fields, "columns", columnsRemovedOrMoved());
        List<Column> declared = after.declaredColumns();
        for (int i = 0; i < declared.size(); i++) {
            if (after.needs(declared.get(i))) {
                compare(declared.get(i), "columns[" + i + "]", fields);
            }
        }
        note(fields, "primaryKey", !before.primaryKey().equals(after.primaryKey()));
        note(fields, "lastUpdated", !Objects.equals(before.lastUpdated(), after.lastUpdated()));
        note(fields, "timeZone", !before.timeZone().equals(after.timeZone()));
        note(fields, "filter", !Set.copyOf(before.filter()).equals(Set.copyOf(after.filter())));
        note(
                fields,
                "partitionBy",
                !Objects.equals(before.layout().partitionBy(), after.layout().partitionBy()));
        note(
                fields,
                "clusterBy",
                !before.layout().clusterBy().equals(after.layout().clusterBy()));
        note(
                fields,
                "distributeBy",
                !Objects.equals(before.layout().distributeBy(), after.layout().distributeBy()));
        note(
                fields,
                "loadedAt",
                before.tracking().loadedAt() != null && after.tracking().loadedAt() == null);
        if (after.tracking().history()) {
            note(fields, "history.enabled", !before.tracking().history());
            note(
                    fields,
                    "history.timeField",
                    before.tracking().history()
                            && !Objects.equals(
                                    before.tracking().timeField(),
                                    after.tracking().timeField()));
        }
        return fields;
    }

    /** Whether a value may be read otherwise from now on, as under a first {@code datePattern}, which needs no full refresh. */
    public boolean changesReading() {
        return !before.csv().equals(after.csv())
                || !enforcedBy(before).equals(enforcedBy(after))
                || !after.readColumns().stream()
                        .map(Column::asOptional)
                        .toList()
                        .containsAll(before.readColumns().stream()
                                .map(Column::asOptional)
                                .toList());
    }

    public List<String> addedColumns() {
        return after.columns().stream()
                .map(Column::name)
                .filter(name -> before.find(name).isEmpty())
                .toList();
    }

    private void compare(Column now, String field, List<String> fields) {
        int slot = before.indexOf(now.name());
        Column was = slot < 0 ? null : before.readColumns().get(slot);
        if (was == null || !before.needs(was)) {
            note(fields, field, !now.optional());
            return;
        }
        note(
                fields,
                field + ".stored",
                before.find(now.name()).isEmpty() && after.find(now.name()).isPresent());
        note(fields, field + ".type", was.type() != now.type() || !Objects.equals(was.digits(), now.digits()));
        note(
                fields,
                field + ".storeAs",
                after.find(now.name()).isPresent() && !Objects.equals(was.storeAs(), now.storeAs()));
        note(fields, field + ".sourceName", !was.sourceName().equals(now.sourceName()));
        note(
                fields,
                field + ".fromPath",
                !was.source().pathVariable().equals(now.source().pathVariable()));
        note(
                fields,
                field + ".expression",
                !was.source().expression().equals(now.source().expression()));
        note(fields, field + ".datePattern", replaced(was.datePattern(), now.datePattern()));
        note(fields, field + ".binaryEncoding", isHex(was) != isHex(now));
        note(fields, field + ".default", !Objects.equals(was.defaultText(), now.defaultText()));
        note(fields, field + ".transforms", !was.alteringTransforms().equals(now.alteringTransforms()));
    }

    private boolean columnsRemovedOrMoved() {
        if (before.columns().stream()
                .anyMatch(column -> after.find(column.name()).isEmpty())) {
            return true;
        }
        return after.readsByPosition() && Collections.indexOfSubList(inFiles(after), inFiles(before)) != 0;
    }

    /** Whether some files gain or lose their header, either by their folder's own setting or by the table's. */
    private boolean headerChanged(boolean byFolder) {
        return Stream.of(FileRole.values())
                .anyMatch(role -> before.hasHeader(role) != after.hasHeader(role)
                        && byFolder
                                != before.input()
                                        .headerOf(role)
                                        .equals(after.input().headerOf(role)));
    }

    private static boolean isHex(Column column) {
        return column.binaryEncoding() == BinaryEncoding.HEX;
    }

    /** A column that only takes up its field may have any name. */
    private static List<String> inFiles(TableSpec table) {
        return table.declaredColumns().stream()
                .filter(Column::isInFiles)
                .map(column -> table.needs(column) ? column.name() : "")
                .toList();
    }

    private static boolean dialectChanged(CsvDialect was, CsvDialect now) {
        return replaced(was.delimiter(), now.delimiter())
                || replaced(was.encoding(), now.encoding())
                || replaced(was.decimalSeparator(), now.decimalSeparator())
                || !Objects.equals(was.quote(), now.quote())
                || was.backslashEscapes() != now.backslashEscapes()
                || !Objects.equals(was.escape(), now.escape())
                || was.skipRows() != now.skipRows()
                || !Set.copyOf(was.nullValues()).equals(Set.copyOf(now.nullValues()));
    }

    private static boolean replaced(@Nullable Object was, @Nullable Object now) {
        return was != null && !was.equals(now);
    }

    private static void note(List<String> fields, String field, boolean changed) {
        if (changed) {
            fields.add(field);
        }
    }
}
