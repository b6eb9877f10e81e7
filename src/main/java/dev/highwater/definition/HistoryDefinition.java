package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.ColumnType;
import dev.highwater.model.OrderField;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Whether every version of each row is kept in a table of its own. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = "enabled")
public record HistoryDefinition(
        @Nullable Boolean enabled, @Nullable TimeFieldDefinition timeField) {

    /** The field that says when a record of a change log took effect. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(requiredProperties = "field")
    public record TimeFieldDefinition(
            @Nullable String field, @Nullable String datePattern) {}

    boolean isOn(Violations violations) {
        return Fields.required(enabled, false, "history.enabled", violations);
    }

    @Nullable
    OrderField resolveTimeField(Violations violations) {
        if (timeField == null) {
            return null;
        }
        String field = Fields.fieldName(timeField.field(), "history.timeField.field", violations);
        return new OrderField(field, ColumnType.DATETIME, timeField.datePattern(), false);
    }
}
