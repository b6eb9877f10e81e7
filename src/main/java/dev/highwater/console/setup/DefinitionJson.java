package dev.highwater.console.setup;

import dev.highwater.definition.StoredJson;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A definition while it is edited. It is JSON, so it can hold what is not valid yet, and fields that no form knows.
 * Fields are named as in the API's errors: {@code columns[2].type}.
 */
record DefinitionJson(ObjectNode json) {

    static DefinitionJson empty() {
        return new DefinitionJson(JsonNodeFactory.instance.objectNode());
    }

    static DefinitionJson of(Object definition) {
        return new DefinitionJson(StoredJson.tree(definition));
    }

    DefinitionJson copy() {
        return new DefinitionJson(json.deepCopy());
    }

    <T> Submitted<T> as(Class<T> type) {
        return Submitted.of(json, type);
    }

    JsonNode get(String field) {
        return json.at(pointer(field));
    }

    /** Empty if the field is absent. */
    String text(String field) {
        JsonNode value = get(field);
        return value.isString() ? value.stringValue() : value.toString();
    }

    List<String> texts(String field) {
        return get(field).valueStream().map(JsonNode::asString).toList();
    }

    void set(String field, JsonNode value) {
        JsonPointer place = pointer(field);
        if (json.at(place.head()) instanceof ArrayNode array) {
            array.set(place.last().getMatchingIndex(), value);
        } else {
            json.withObject(place.head()).set(place.last().getMatchingProperty(), value);
        }
    }

    void set(String field, String text) {
        set(field, StringNode.valueOf(text));
    }

    void set(String field, List<String> texts) {
        ArrayNode array = json.arrayNode();
        texts.forEach(array::add);
        set(field, array);
    }

    /** An element of a list of objects, or past its end, an empty one. */
    DefinitionJson element(String list, int index) {
        return get(list).path(index) instanceof ObjectNode element ? new DefinitionJson(element) : empty();
    }

    /** A group such as {@code csv} goes with its last field. */
    void remove(String field) {
        JsonPointer place = pointer(field);
        if (json.at(place.head()) instanceof ObjectNode group
                && group.remove(place.last().getMatchingProperty()) != null
                && group.isEmpty()
                && field.contains(".")) {
            remove(field.substring(0, field.lastIndexOf('.')));
        }
    }

    void move(String from, String to) {
        if (!get(from).isMissingNode()) {
            set(to, get(from));
            remove(from);
        }
    }

    /** The top-level fields in which the two differ. */
    List<String> differences(DefinitionJson other) {
        return names(json, other.json)
                .filter(name -> !json.path(name).equals(other.json.path(name)))
                .toList();
    }

    /** What turned the original into this document, done to theirs. Lists count as one value. */
    DefinitionJson onTopOf(DefinitionJson theirs, DefinitionJson original) {
        return new DefinitionJson(merge(original.json, json, theirs.json));
    }

    private static ObjectNode merge(JsonNode original, JsonNode mine, JsonNode theirs) {
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        names(theirs, mine).forEach(name -> {
            JsonNode own = mine.path(name);
            JsonNode other = theirs.path(name);
            JsonNode value = own.isObject() && other.isObject()
                    ? merge(original.path(name), own, other)
                    : own.equals(original.path(name)) ? other : own;
            if (!value.isMissingNode()) {
                merged.set(name, value.deepCopy());
            }
        });
        return merged;
    }

    private static Stream<String> names(JsonNode one, JsonNode other) {
        return Stream.concat(one.propertyNames().stream(), other.propertyNames().stream())
                .distinct();
    }

    private static JsonPointer pointer(String field) {
        return JsonPointer.compile("/" + field.replace("]", "").replaceAll("[.\\[]", "/"));
    }
}
