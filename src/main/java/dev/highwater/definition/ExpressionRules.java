package dev.highwater.definition;

import dev.highwater.format.expression.Expressions;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Derivation;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.util.List;

/** The rules for computed columns. */
record ExpressionRules(TableSpec spec, Violations violations) {

    /** Stands in for an expression that cannot be read, so that its fault is reported once. */
    private static final ColumnSource.Expression REFUSED = Expressions.parse("null");

    static ColumnSource resolve(ColumnDefinition column, String expression, String field, Violations violations) {
        String reason = "cannot go with expression";
        Fields.absent(column.sourceName(), field + ".sourceName", reason, violations);
        Fields.absent(column.fromPath(), field + ".fromPath", reason, violations);
        Fields.absent(column.datePattern(), field + ".datePattern", reason, violations);
        Fields.absent(column.binaryEncoding(), field + ".binaryEncoding", reason, violations);
        if (Boolean.TRUE.equals(column.optional())) {
            violations.add(field + ".optional", reason);
        }
        if (column.type() != ColumnType.STRING
                && !Fields.elements(column.transforms()).isEmpty()) {
            violations.add(field + ".transforms", "can go with expression only in a string column");
        }
        try {
            return Expressions.parse(expression);
        } catch (BadValue bad) {
            refuse(field, bad, violations);
            return REFUSED;
        }
    }

    void check(Limits limits) {
        List<Column> declared = spec.declaredColumns();
        if (declared.stream().noneMatch(Column::isComputed) || declared.size() > limits.maxColumns()) {
            return;
        }
        Expressions expressions = new Expressions(spec, limits);
        Derivation derivation = new Derivation(spec);
        for (int i = 0; i < declared.size(); i++) {
            Column column = declared.get(i);
            if (!column.isComputed()) {
                continue;
            }
            try {
                requireNoCycle(column, derivation);
                expressions.compile(spec.readColumns().indexOf(column));
            } catch (BadValue bad) {
                refuse("columns[" + i + "]", bad, violations);
            }
        }
    }

    private static void requireNoCycle(Column column, Derivation derivation) {
        if (derivation.withInputs(column.source().inputs()).stream()
                .anyMatch(input -> input.name().equals(column.name()))) {
            throw new BadValue(
                    "depends on its own column. To rework a field, declare it under another name, with sourceName and \"stored\": false");
        }
    }

    private static void refuse(String column, BadValue bad, Violations violations) {
        if (bad.code() == ErrorCode.LIMIT_EXCEEDED) {
            violations.addOverLimit(column + ".expression", bad.fault());
        } else {
            violations.add(column + ".expression", bad.fault());
        }
    }
}
