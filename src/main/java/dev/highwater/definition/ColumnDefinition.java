package dev.highwater.definition;

import static dev.highwater.model.Column.Digits.MAX_PRECISION;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import dev.highwater.model.Transform;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = {"name", "type"})
public record ColumnDefinition(
        @Nullable String name,
        @Nullable ColumnType type,
        @Nullable Integer precision,
        @Nullable Integer scale,
        @Nullable String sourceName,
        @Nullable String fromPath,
        @Nullable String datePattern,
        @Nullable BinaryEncoding binaryEncoding,
        @Nullable Boolean optional,
        @JsonProperty("default") @Nullable JsonNode defaultValue,
        @Nullable List<Transform> transforms,
        @Nullable Boolean stored,
        @Nullable String storeAs,
        @Nullable String expression) {

    public ColumnDefinition {
        defaultValue = Fields.unlessNull(defaultValue);
    }

    boolean isLeftOut() {
        return Boolean.FALSE.equals(stored);
    }

    Column resolve(String field, Violations violations) {
        String columnName = Fields.required(name, "", field + ".name", violations);
        ColumnNames.faultOf(columnName).ifPresent(fault -> violations.add(field + ".name", fault));
        ColumnType columnType = Fields.required(type, ColumnType.STRING, field + ".type", violations);
        if (fromPath != null) {
            Fields.absent(sourceName, field + ".sourceName", "cannot go with fromPath", violations);
        }
        if (type != null && !type.isTemporal()) {
            Fields.absent(datePattern, field + ".datePattern", "is for date and datetime columns", violations);
        }
        if (type != null && type != ColumnType.BINARY) {
            Fields.absent(binaryEncoding, field + ".binaryEncoding", "is for binary columns", violations);
        }
        return new Column(
                columnName,
                columnType,
                source(columnName, field, violations),
                digits(field, violations),
                datePattern,
                binaryEncoding,
                requireNonNullElse(optional, false),
                defaultText(field + ".default", violations),
                Fields.elements(transforms),
                storeAs(field + ".storeAs", violations));
    }

    private ColumnSource source(String columnName, String field, Violations violations) {
        if (expression != null) {
            return ExpressionRules.resolve(this, expression, field, violations);
        }
        return fromPath == null
                ? new ColumnSource.Field(requireNonNullElse(sourceName, columnName))
                : new ColumnSource.PathVariable(fromPath);
    }

    private @Nullable StoreAs storeAs(String field, Violations violations) {
        if (storeAs == null || type == null) {
            return null;
        }
        if (isLeftOut()) {
            violations.add(field, "is for columns that are stored");
            return null;
        }
        Optional<StoreAs> named = StoreAs.named(storeAs).filter(each -> each.holds(type));
        if (named.isEmpty()) {
            List<String> choices = StoreAs.choices(type);
            violations.add(
                    field,
                    choices.isEmpty()
                            ? "is not for %s columns".formatted(type.wireName())
                            : "must be one of %s for this type".formatted(String.join(", ", choices)));
        }
        return named.orElse(null);
    }

    private @Nullable String defaultText(String field, Violations violations) {
        if (defaultValue == null) {
            return null;
        }
        boolean isDocument = type == ColumnType.JSON && !defaultValue.isString();
        return isDocument ? defaultValue.toString() : Fields.scalar(defaultValue, field, violations);
    }

    private Column.@Nullable Digits digits(String field, Violations violations) {
        if (type != null && type != ColumnType.DECIMAL) {
            Fields.absent(precision, field + ".precision", "is for decimal columns", violations);
            Fields.absent(scale, field + ".scale", "is for decimal columns", violations);
            return null;
        }
        if (precision == null) {
            Fields.absent(scale, field + ".precision", "is required with a scale", violations);
            return null;
        }
        int places = requireNonNullElse(scale, 0);
        if (precision < 1 || precision > MAX_PRECISION) {
            violations.add(field + ".precision", "must be from 1 to " + MAX_PRECISION);
        } else if (places < 0 || places > precision) {
            violations.add(field + ".scale", "must be from 0 to the precision");
        } else {
            return new Column.Digits(precision, places);
        }
        return null;
    }
}
