package dev.highwater.input.producers;

import dev.highwater.format.SchemaOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Pointers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the rows before and after each of Debezium's events, to judge the key by them. */
final class DebeziumEnvelopes {

    /** Keys stand early in a table, or are named like keys. */
    private static final int FIRST_COLUMNS = 24;

    private static final int MAX_COLUMNS = 48;

    private DebeziumEnvelopes() {}

    static List<ProposedColumn> findKey(
            String table, LogFiles log, NestedLog sample, Content content, Sampler sampler, Notes notes) {
        List<ProposedColumn> all = content.columns();
        List<ProposedColumn> columns = IntStream.range(0, all.size())
                .filter(index -> index < FIRST_COLUMNS || KeyFinder.isKeyLike(all.get(index)))
                .mapToObj(all::get)
                .limit(MAX_COLUMNS)
                .toList();
        List<Column> fields = new ArrayList<>(List.of(Column.found("op", ColumnType.STRING, "op")));
        for (ProposedColumn column : columns) {
            ColumnType type = sample.rows().stream()
                    .flatMap(file -> file.find(column.identity()).stream())
                    .flatMap(field -> Stream.ofNullable(field.storedType()))
                    .reduce((earlier, later) -> later)
                    .orElse(ColumnType.STRING);
            for (String side : List.of("/before", "/after")) {
                String pointer = Pointers.child(side, Objects.requireNonNull(column.sourceName()));
                fields.add(Column.found(pointer, type, pointer));
            }
        }
        List<ChangeSample> changes = log.sampledChanges().stream()
                .flatMap(file -> sampler
                        .read(
                                file,
                                log.format(),
                                source -> new SchemaOutline(source, fields, Set.of(), List.of()).sample(),
                                Notes.discarded())
                        .stream())
                .map(read -> changesIn(read.columns(), columns))
                .toList();
        return new LogKeyFinder(table, columns, changes, notes).find();
    }

    /** Debezium writes a change of the key as a delete and a create, so what an update alters is no part of it. */
    private static ChangeSample changesIn(List<SampledColumn> fields, List<ProposedColumn> columns) {
        List<Change> changes = DebeziumProposal.OPERATIONS.read(fields.get(0));
        Map<String, IntToLongFunction> values = new HashMap<>();
        Set<String> altered = new HashSet<>();
        for (int index = 0; index < columns.size(); index++) {
            SampledColumn before = fields.get(1 + 2 * index);
            SampledColumn after = fields.get(2 + 2 * index);
            String identity = columns.get(index).identity();
            values.put(identity, row -> (changes.get(row) == Change.DELETE ? before : after).fingerprint(row));
            if (IntStream.range(0, changes.size())
                    .filter(row ->
                            changes.get(row) == Change.UPDATE && before.fingerprint(row) != SampledColumn.NOTHING)
                    .anyMatch(row -> before.fingerprint(row) != after.fingerprint(row))) {
                altered.add(identity);
            }
        }
        return new ChangeSample(changes, values, altered);
    }
}
