package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.TargetName;
import dev.highwater.model.Violations;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record TargetDefinition(
        @Nullable String schema, @Nullable String table) {

    TargetName resolve(String tableName, Violations violations) {
        if (schema == null && table == null && !violations.has("target.schema") && !violations.has("target.table")) {
            violations.add("target", "must have a schema, a table or both");
        }
        return new TargetName(schema, requireNonNullElse(table, tableName));
    }
}
