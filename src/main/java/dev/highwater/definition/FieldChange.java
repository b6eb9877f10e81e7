package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;

/**
 * One field in which two definitions differ.
 *
 * @param field as in the API's errors, but with a column's name in place of its index: {@code columns[total].type}
 * @param from absent for a field that is added; a secret has neither this nor {@code to}
 * @param to absent for a field that is removed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FieldChange(
        String field, @Nullable JsonNode from, @Nullable JsonNode to) {

    private static final String COLUMNS = "columns";

    public static FieldChange ofSecret(String field) {
        return new FieldChange(field, null, null);
    }

    /** A definition that is new has null before it. */
    public static List<FieldChange> between(@Nullable Object before, Object after) {
        List<FieldChange> changes = new ArrayList<>();
        compareFields(
                "",
                before == null ? MissingNode.getInstance() : StoredJson.tree(before),
                StoredJson.tree(after),
                changes);
        changes.removeIf(change -> change.field().equals("name"));
        return changes;
    }

    private static void compareFields(String prefix, JsonNode before, JsonNode after, List<FieldChange> changes) {
        Stream.concat(after.propertyNames().stream(), before.propertyNames().stream())
                .distinct()
                .forEach(name -> compare(prefix + name, before.path(name), after.path(name), changes));
    }

    private static void compare(String field, JsonNode before, JsonNode after, List<FieldChange> changes) {
        if (field.equals(COLUMNS)) {
            compareColumns(byName(before), byName(after), changes);
        } else if (before.isObject() && after.isObject()) {
            compareFields(field + ".", before, after, changes);
        } else if (!before.toString().equals(after.toString())) {
            // As text, since 1.5 and 1.50 are equal nodes, and different defaults.
            changes.add(new FieldChange(field, ifPresent(before), ifPresent(after)));
        }
    }

    private static void compareColumns(
            Map<String, JsonNode> before, Map<String, JsonNode> after, List<FieldChange> changes) {
        Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .forEach(name -> compare(
                        COLUMNS + "[" + name + "]",
                        before.getOrDefault(name, MissingNode.getInstance()),
                        after.getOrDefault(name, MissingNode.getInstance()),
                        changes));
        if (!shared(before.keySet(), after.keySet()).equals(shared(after.keySet(), before.keySet()))) {
            changes.add(new FieldChange(COLUMNS, names(before), names(after)));
        }
    }

    private static Map<String, JsonNode> byName(JsonNode columns) {
        Map<String, JsonNode> byName = new LinkedHashMap<>();
        columns.forEach(column ->
                byName.put(column.path("name").asString(), column.asObject().without("name")));
        return byName;
    }

    private static List<String> shared(Set<String> inOrder, Set<String> others) {
        return inOrder.stream().filter(others::contains).toList();
    }

    private static JsonNode names(Map<String, JsonNode> columns) {
        ArrayNode names = JsonNodeFactory.instance.arrayNode();
        columns.keySet().forEach(names::add);
        return names;
    }

    private static @Nullable JsonNode ifPresent(JsonNode node) {
        return node.isMissingNode() ? null : node;
    }
}
