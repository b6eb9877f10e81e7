package dev.highwater.refresh;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.definition.ConditionDefinition;
import dev.highwater.definition.Fields;
import dev.highwater.definition.HashRules;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.Key;
import dev.highwater.model.Scope;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record ScopeDefinition(
        @Nullable String from,
        @Nullable String to,
        @Nullable List<ConditionDefinition> where) {

    Scope resolve(TableSpec table, Violations violations) {
        Instant start = Fields.instant(from, "scope.from", violations);
        Instant end = Fields.instant(to, "scope.to", violations);
        if (start != null && end != null && !start.isBefore(end)) {
            violations.add("scope.to", "must be later than from; the range includes from and excludes to");
        }
        if ((from != null || to != null) && table.partitionColumn() == null) {
            violations.add(
                    from != null ? "scope.from" : "scope.to",
                    "needs a partition column, and %s has no partitionBy; use where".formatted(table.name()));
        }
        if (from == null && to == null && (where == null || where.isEmpty())) {
            violations.add("scope", "must have a range or a condition; mode full derives the whole table");
        }
        return new Scope(
                start,
                end,
                Fields.each(where, "scope.where", (condition, field) -> resolve(condition, table, field, violations)));
    }

    private static Condition resolve(ConditionDefinition sent, TableSpec table, String field, Violations violations) {
        if (sent.op() == Condition.Op.MATCHES) {
            violations.add(field + ".op", "cannot be matches in a scope, which PostgreSQL evaluates too");
        }
        Condition condition = sent.resolve(table.columns(), field, violations);
        new HashRules(table, violations).checkCondition(condition, field, ". Give the value as the table holds it");
        return condition;
    }

    /** Whether its conditions give all values of one of these keys, or no longer fit the table, so that nobody can tell. */
    public boolean namesAny(TableSpec table, List<Key> keys) {
        Violations violations = new Violations();
        List<Condition> conditions = resolve(table, violations).where();
        List<Column> columns = table.keyColumns();
        return !violations.isEmpty()
                || keys.stream()
                        .anyMatch(key -> IntStream.range(0, columns.size())
                                .allMatch(i -> names(
                                        conditions, columns.get(i), key.values().get(i))));
    }

    private static boolean names(List<Condition> conditions, Column column, String value) {
        return conditions.stream()
                .filter(condition -> condition.column().equals(column.name()))
                .flatMap(condition -> condition.values().stream())
                .anyMatch(operand -> column.type() == ColumnType.DECIMAL
                        ? new BigDecimal(operand).compareTo(new BigDecimal(value)) == 0
                        : operand.equals(value));
    }

    ScopeDefinition withoutValues() {
        return new ScopeDefinition(
                from,
                to,
                where == null
                        ? null
                        : where.stream()
                                .map(condition -> new ConditionDefinition(condition.column(), condition.op(), null))
                                .toList());
    }
}
