package dev.highwater.format;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.highwater.model.Check;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A table's checks and its filter, with their operands and patterns made ready once for all files. Thread-safe. */
public final class CompiledChecks {

    public static final CompiledChecks NONE = new CompiledChecks(List.of(), row -> true, Set.of());

    record Compiled(Check check, RowFilter.Clause clause, boolean isHashed) {}

    private final List<Compiled> all;
    private final Predicate<Row> filter;
    private final Set<Integer> onlyWarnedOf;

    private CompiledChecks(List<Compiled> all, Predicate<Row> filter, Set<Integer> onlyWarnedOf) {
        this.all = all;
        this.filter = filter;
        this.onlyWarnedOf = onlyWarnedOf;
    }

    public static CompiledChecks of(TableSpec table) {
        if (table.checks().isEmpty()) {
            return NONE;
        }
        TableSpec withoutWarnings = table.withChecks(Check::rejects);
        return new CompiledChecks(
                table.checks().stream().map(check -> compile(table, check)).toList(),
                RowFilter.of(table, table.filter())::matches,
                table.readColumns().stream()
                        .filter(column -> table.needs(column) && !withoutWarnings.needs(column))
                        .map(column -> table.indexOf(column.name()))
                        .collect(toUnmodifiableSet()));
    }

    private static Compiled compile(TableSpec table, Check check) {
        RowFilter.Clause clause = RowFilter.Clause.of(table, check.condition());
        return new Compiled(
                check, clause, table.readColumns().get(clause.column()).isHashed());
    }

    List<Compiled> all() {
        return all;
    }

    boolean applyTo(Row upsert) {
        return filter.test(upsert);
    }

    boolean isOnlyWarnedOf(int column) {
        return onlyWarnedOf.contains(column);
    }
}
