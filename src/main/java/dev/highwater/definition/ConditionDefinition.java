package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.re2j.PatternSyntaxException;
import dev.highwater.format.value.Literals;
import dev.highwater.model.BoundedPattern;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.Condition.Op;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = {"column", "op"})
public record ConditionDefinition(
        @Nullable String column, @Nullable Op op, @Nullable JsonNode value) {

    private static final int MAX_OPERANDS = 10_000;

    public ConditionDefinition {
        value = value == null || value.isNull() ? null : value;
    }

    /** Resolves the condition for a table of these columns, with its operands in their standard spelling. */
    public Condition resolve(List<Column> columns, String field, Violations violations) {
        String name = Fields.required(column, "", field + ".column", violations);
        Optional<Column> tested =
                columns.stream().filter(each -> each.name().equals(name)).findFirst();
        if (tested.isEmpty()) {
            violations.add(field + ".column", "is not a column of the table");
        }
        if (op == null) {
            violations.add(field + ".op", "is required");
            return new Condition(name, Op.NOT_NULL, List.of());
        }
        List<String> operands = operands(op, field + ".value", violations);
        if (tested.isEmpty() || operands.isEmpty()) {
            return new Condition(name, op, operands);
        }
        if (tested.get().type() == ColumnType.JSON) {
            violations.add(field + ".op", "must be isNull or notNull for a json column");
            return new Condition(name, op, operands);
        }
        if (op == Op.MATCHES) {
            if (tested.get().type() != ColumnType.STRING) {
                violations.add(field + ".op", "can be matches only for a string column");
            }
            checkPattern(operands.get(0), field + ".value", violations);
            return new Condition(name, op, operands);
        }
        return new Condition(
                name,
                op,
                operands.stream()
                        .map(operand -> canonical(tested.get(), operand, field + ".value", violations))
                        .toList());
    }

    private List<String> operands(Op test, String field, Violations violations) {
        if (test == Op.IS_NULL || test == Op.NOT_NULL) {
            Fields.absent(value, field, "cannot go with " + test.wireName(), violations);
        } else if (value == null) {
            violations.add(field, "is required; test for null with isNull or notNull");
        } else if (!test.takesList()) {
            return List.of(Fields.scalar(value, field, violations));
        } else if (value.isArray() && !value.isEmpty() && value.size() <= MAX_OPERANDS) {
            return value.valueStream()
                    .map(each -> Fields.scalar(each, field, violations))
                    .toList();
        } else {
            violations.add(field, "must be a list of 1 to %d values for %s".formatted(MAX_OPERANDS, test.wireName()));
        }
        return List.of();
    }

    private static void checkPattern(String pattern, String field, Violations violations) {
        try {
            if (BoundedPattern.compile(pattern).isEmpty()) {
                violations.addOverLimit(
                        field,
                        "is too large: a pattern may have %d characters, and %d steps with its repetitions written out"
                                .formatted(BoundedPattern.MAX_CHARS, BoundedPattern.MAX_INSTRUCTIONS));
            }
        } catch (PatternSyntaxException e) {
            violations.add(
                    field,
                    "is not a regular expression in the syntax of RE2, which cannot look around or refer back: "
                            + e.getDescription());
        }
    }

    private static String canonical(Column column, String operand, String field, Violations violations) {
        Optional<String> fault = Literals.faultOfOperand(column, operand);
        if (fault.isPresent()) {
            violations.add(field, fault.get());
            return operand;
        }
        String canonical = Literals.canonical(column, operand);
        if (Literals.faultOfOperand(column, canonical).isPresent()) {
            violations.add(field, "is out of range: in UTC it lies outside the years 1 to 9999");
        }
        return canonical;
    }
}
