package dev.highwater.catalog;

import dev.highwater.definition.Fields;
import dev.highwater.definition.KeyDefinition;
import dev.highwater.model.Key;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A request to erase, as it was sent. It is never stored.
 *
 * @param keys each with one value for each column of the primary key
 */
@Schema(requiredProperties = "keys")
public record ErasureRequest(@Nullable List<List<JsonNode>> keys) {

    private static final int MAX_KEYS = 10_000;

    /** Each key once. */
    List<Key> resolve(TableSpec table, HashedKeys hashed, Violations violations) {
        if (!table.hasKey()) {
            violations.add("keys", "cannot be erased, because the table has no primaryKey");
        } else if (keys == null || keys.isEmpty()) {
            violations.add("keys", "must name at least one key");
        } else if (keys.size() > MAX_KEYS) {
            violations.addOverLimit("keys", "must be at most %d in one request".formatted(MAX_KEYS));
        } else {
            return Fields.each(
                            keys,
                            "keys",
                            (values, field) -> new KeyDefinition(
                                            hashed.asHeld(KeyDefinition.of(values, field, violations)
                                                    .texts()))
                                    .resolve(table, field, violations))
                    .stream()
                    .flatMap(Optional::stream)
                    .distinct()
                    .toList();
        }
        return List.of();
    }

    /** Spring logs a request's body at the level DEBUG. */
    @Override
    public String toString() {
        return "ErasureRequest";
    }
}
