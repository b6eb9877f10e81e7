package dev.highwater.input.producers;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The first records of a file of a log.
 *
 * @param values by the identities of the columns, the fingerprint of each record's value
 * @param altered the columns that an update was seen to change
 */
record ChangeSample(List<Change> changes, Map<String, IntToLongFunction> values, Set<String> altered) {

    static ChangeSample of(SampledFile file, List<Change> changes) {
        Map<String, IntToLongFunction> values = new HashMap<>();
        file.columns().forEach((identity, column) -> values.put(identity, column::fingerprint));
        return new ChangeSample(changes, values, Set.of());
    }

    IntStream rows(Predicate<Change> wanted) {
        return IntStream.range(0, changes.size()).filter(row -> wanted.test(changes.get(row)));
    }

    long value(ProposedColumn column, int row) {
        IntToLongFunction field = values.get(column.identity());
        return field == null ? SampledColumn.NOTHING : field.applyAsLong(row);
    }

    long value(List<ProposedColumn> columns, int row) {
        long whole = 0;
        for (ProposedColumn column : columns) {
            whole = SampledColumn.combine(whole, value(column, row));
        }
        return whole;
    }
}
