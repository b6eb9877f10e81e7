package dev.highwater.format.json;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.FileOutline;
import dev.highwater.format.OpenFile.UndeclaredColumn;
import dev.highwater.format.ReadRequest;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Policies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the header that a JSON file lacks. Its first records show which columns go by their exact names; the others
 * also take a field whose name differs as a header's may. Undeclared fields are gathered as they come. Thread-safe.
 */
final class JsonNames {

    private static final int RECORDS_OF_HEAD = 100;

    private final ReadRequest request;
    private final List<String> rows;
    private final List<String> sourceNames;
    private final ColumnMatching matching;
    /** By the form that all spellings share. Fixed once the file is open. */
    private final Map<String, String> respellable = new HashMap<>();

    private final Map<String, JsonKinds> undeclared = new LinkedHashMap<>();

    /** @param first null for an empty file */
    JsonNames(ReadRequest request, @Nullable JsonBlock first) {
        this.request = request;
        rows = Stream.concat(Stream.of(""), request.nestedRows().stream()).toList();
        sourceNames = request.columns().stream()
                .filter(Column::isInFiles)
                .map(Column::sourceName)
                .distinct()
                .toList();
        matching = ColumnMatching.attempt(request, sourceNames);
        if (first != null) {
            readHead(first);
        }
    }

    /** Has every column, since any record may. */
    ColumnMatching matching() {
        return matching;
    }

    JsonFields newFields() {
        JsonFields fields = new JsonFields(rows, name -> respellable.get(formOf(name)), request.limits());
        sourceNames.forEach(fields::source);
        return fields;
    }

    synchronized void note(JsonFields fields) {
        for (JsonField field : fields.undeclared()) {
            if (field.name != null
                    && field.record > 0
                    && !respellable.containsKey(formOf(field.name))
                    && !isOverLimit()) {
                undeclared.computeIfAbsent(field.name, name -> new JsonKinds()).addAll(field.kinds);
            }
        }
    }

    /** Of the records that have been read. A column is not added while nothing tells its type. */
    synchronized List<UndeclaredColumn> undeclaredColumns() {
        if (isOverLimit()) {
            throw request.failure(
                    ErrorCode.LIMIT_EXCEEDED, null, null, ColumnMatching.tooManyColumns(request.limits()));
        }
        boolean adds = request.table().policies().onNewColumn() == Policies.OnNewColumn.ADD;
        List<String> names = new ArrayList<>(sourceNames);
        List<ColumnType> types = new ArrayList<>();
        undeclared.forEach((name, kinds) -> {
            if (kinds.isKnown() || !adds) {
                names.add(name);
                types.add(kinds.lastingType());
            }
        });
        return types.isEmpty()
                ? List.of()
                : ColumnMatching.attempt(request, names)
                        .undeclaredColumns(field -> types.get(field - sourceNames.size()));
    }

    private boolean isOverLimit() {
        return undeclared.size() > rows.size() * request.limits().maxColumns();
    }

    private void readHead(JsonBlock block) {
        JsonFields fields = newFields();
        JsonRecords records = new JsonRecords(request, block, fields);
        int count = 0;
        int judged = 0;
        boolean hasColumn = sourceNames.isEmpty();
        Map<String, List<JsonField>> byForm = new HashMap<>();
        fields.declared()
                .forEach((name, field) -> byForm.computeIfAbsent(formOf(name), form -> new ArrayList<>())
                        .add(field));
        while ((count < RECORDS_OF_HEAD || !hasColumn) && records.next()) {
            count += records.fault() == null ? 1 : 0;
            for (; !hasColumn && judged < fields.undeclared().size(); judged++) {
                hasColumn = byForm.containsKey(
                        formOf(String.valueOf(fields.undeclared().get(judged).name)));
            }
            hasColumn = hasColumn || fields.hasMetDeclared();
        }
        byForm.forEach((form, alike) -> {
            JsonField only = alike.get(0);
            if (alike.size() == 1 && only.record == 0 && only.name != null) {
                respellable.put(form, only.name);
            }
        });
        if (!hasColumn && !fields.undeclared().isEmpty()) {
            List<String> found = fields.undeclared().stream()
                    .map(field -> String.valueOf(field.name))
                    .toList();
            ColumnMatching.attempt(request, found).requireComplete(null, "");
        }
        note(fields);
    }

    private static String formOf(String name) {
        return FileOutline.identities(List.of(name)).get(0);
    }
}
