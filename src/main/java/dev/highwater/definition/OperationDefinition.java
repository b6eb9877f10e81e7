package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Operation;
import dev.highwater.model.OperationField;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The field in which a change log says what each record does. Each of the others lists values, among which may be null. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = "field")
public record OperationDefinition(
        @Nullable String field,
        @Nullable JsonNode upsert,
        @Nullable JsonNode delete,
        @Nullable JsonNode truncate,
        @Nullable JsonNode ignore) {

    private static final String PLACE = "input.operation";
    private static final int MAX_VALUES = 100;

    public OperationDefinition {
        upsert = Fields.unlessNull(upsert);
        delete = Fields.unlessNull(delete);
        truncate = Fields.unlessNull(truncate);
        ignore = Fields.unlessNull(ignore);
    }

    public static OperationDefinition of(OperationField operation) {
        return new OperationDefinition(
                operation.field(),
                valuesOf(operation, Operation.UPSERT),
                valuesOf(operation, Operation.DELETE),
                valuesOf(operation, Operation.TRUNCATE),
                valuesOf(operation, Operation.IGNORE));
    }

    OperationField resolve(Violations violations) {
        List<OperationField.Meaning> meanings = new ArrayList<>();
        add(upsert, Operation.UPSERT, meanings, violations);
        add(delete, Operation.DELETE, meanings, violations);
        add(truncate, Operation.TRUNCATE, meanings, violations);
        add(ignore, Operation.IGNORE, meanings, violations);
        if (upsert == null || (upsert.isArray() && upsert.isEmpty())) {
            violations.add(PLACE + ".upsert", "must list at least one value");
        }
        return new OperationField(Fields.fieldName(field, PLACE + ".field", violations), List.copyOf(meanings));
    }

    private static void add(
            @Nullable JsonNode values,
            Operation operation,
            List<OperationField.Meaning> meanings,
            Violations violations) {
        if (values == null) {
            return;
        }
        String list = PLACE + "." + operation.wireName();
        if (!values.isArray() || values.size() > MAX_VALUES) {
            violations.add(list, "must be an array of up to %d values".formatted(MAX_VALUES));
            return;
        }
        for (int i = 0; i < values.size(); i++) {
            String place = list + "[" + i + "]";
            String text = values.get(i).isNull() ? null : Fields.scalar(values.get(i), place, violations);
            meanings.stream()
                    .filter(earlier -> Objects.equals(earlier.text(), text) && earlier.operation() != operation)
                    .findFirst()
                    .ifPresent(earlier -> violations.add(
                            place, "already means " + earlier.operation().wireName()));
            meanings.add(new OperationField.Meaning(text, operation));
        }
    }

    private static @Nullable JsonNode valuesOf(OperationField field, Operation operation) {
        ArrayNode values = JsonNodeFactory.instance.arrayNode();
        field.meanings().stream()
                .filter(meaning -> meaning.operation() == operation)
                .forEach(meaning -> values.add(meaning.text()));
        return values.isEmpty() ? null : values;
    }
}
