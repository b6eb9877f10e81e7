package dev.highwater.input;

import dev.highwater.format.OpenFile;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table's {@code onNewColumn}, as a refresh and a preview apply it to the columns that it does not declare. */
public final class UndeclaredColumns {

    public static final int MAX_WARNINGS = 20;

    private final Map<String, Warning> passedOver = new LinkedHashMap<>();

    /**
     * The columns that the table takes on from this file, which is opened only if the policy is to add them.
     *
     * @param reserved names that they must not get, besides those of the table's columns
     */
    public static List<Column> toAdd(
            Storage storage, LakeFile file, TableSpec table, Collection<String> reserved, Limits limits) {
        if (table.policies().onNewColumn() != Policies.OnNewColumn.ADD) {
            return List.of();
        }
        List<String> taken = new ArrayList<>(reserved);
        table.readColumns().forEach(column -> taken.add(column.name()));
        List<Column> added = new ArrayList<>();
        for (OpenFile.UndeclaredColumn found : in(storage, file, table, limits)) {
            String name = ColumnNames.propose(found.name(), taken);
            taken.add(name);
            added.add(Column.found(name, found.type(), found.name()));
        }
        if (table.readColumns().size() + added.size() > limits.maxColumns()) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    file.path(), "its new columns would take the table over " + limits.maxColumns());
        }
        return added;
    }

    /** Opens the file for those that it has. */
    public static List<OpenFile.UndeclaredColumn> in(Storage storage, LakeFile file, TableSpec table, Limits limits) {
        try (OpenFile open = file.open(storage, table, limits)) {
            return open.readUndeclaredColumns();
        } catch (HighwaterException e) {
            file.requireSameVersion(storage);
            throw e;
        }
    }

    /** The names of the file's columns that reading it passes over. Fails if the policy allows none. */
    public static List<String> toPassOver(LakeFile file, OpenFile open, TableSpec table) {
        List<String> names = open.undeclaredColumns().stream()
                .map(OpenFile.UndeclaredColumn::name)
                .toList();
        if (!names.isEmpty() && table.policies().onNewColumn() == Policies.OnNewColumn.FAIL) {
            throw ErrorCode.UNDECLARED_COLUMN.atLine(
                    file.path(),
                    null,
                    names.get(0),
                    "the table does not declare it. Declare it, or set onNewColumn to ignore or add");
        }
        return names;
    }

    public void notePassedOver(String path, List<String> names) {
        for (String name : names) {
            passedOver.computeIfAbsent(
                    name,
                    first -> Warning.about(
                            Warning.Code.UNDECLARED_COLUMN,
                            path,
                            "column " + name + " is not declared, and was passed over"));
        }
    }

    /** One for each name, about the first file that had it. */
    public List<Warning> warnings() {
        return passedOver.values().stream().limit(MAX_WARNINGS).toList();
    }
}
