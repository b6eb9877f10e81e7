package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Check;
import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = {"name", "column", "op"})
public record CheckDefinition(
        @Nullable String name,
        @Nullable String column,
        Condition.@Nullable Op op,
        @Nullable JsonNode value,
        Check.@Nullable Severity severity) {

    public CheckDefinition {
        value = Fields.unlessNull(value);
    }

    Check resolve(List<Column> columns, String field, Violations violations) {
        return new Check(
                Fields.required(name, "", field + ".name", violations),
                new ConditionDefinition(column, op, value).resolve(columns, field, violations),
                requireNonNullElse(severity, Check.Severity.ERROR));
    }
}
