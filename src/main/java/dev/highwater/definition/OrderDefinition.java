package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.ColumnType;
import dev.highwater.model.OrderField;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that ranks the records of a change log. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = {"field", "type"})
public record OrderDefinition(
        @Nullable String field, @Nullable ColumnType type) {

    public static final List<ColumnType> TYPES =
            List.of(ColumnType.INTEGER, ColumnType.DECIMAL, ColumnType.DATETIME, ColumnType.STRING);

    OrderField resolve(String place, Violations violations) {
        ColumnType given = Fields.required(type, ColumnType.STRING, place + ".type", violations);
        if (!TYPES.contains(given)) {
            violations.add(place + ".type", "must be integer, decimal, datetime or string");
        }
        return OrderField.of(Fields.fieldName(field, place + ".field", violations), given);
    }
}
