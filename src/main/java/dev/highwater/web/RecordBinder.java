package dev.highwater.web;

import dev.highwater.model.Violations;
import dev.highwater.model.WireName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;

/**
 * Binds JSON to records of nullable components without converting between types. Where Jackson would stop at the
 * first fault, this reports it, puts null in its place and goes on.
 */
final class RecordBinder {

    /** Far beyond any real value; a number such as 1e999999999 would fill the heap when written out. */
    private static final int MAX_EXPONENT = 10_000;

    private static final String NOT_TEXT = "must not contain U+0000 or half of a surrogate pair";

    private final Violations violations = new Violations();

    private RecordBinder() {}

    static <T> Submitted<T> bind(JsonNode object, Class<T> type) {
        RecordBinder binder = new RecordBinder();
        return new Submitted<>(type.cast(binder.record(object, type, "")), binder.violations);
    }

    private Object record(JsonNode object, Class<?> type, String prefix) {
        RecordShape shape = RecordShape.of(type);
        for (String name : object.propertyNames()) {
            if (!shape.fields().containsKey(name)) {
                String known = String.join(", ", shape.fields().keySet());
                violations.add(prefix + Text.printable(name), "is not a known field; known here: " + known);
            }
        }
        List<@Nullable Object> values = new ArrayList<>();
        shape.fields()
                .forEach((name, fieldType) ->
                        values.add(object.hasNonNull(name) ? value(object.get(name), fieldType, prefix + name) : null));
        return shape.create(values);
    }

    private @Nullable Object value(JsonNode node, ResolvableType type, String path) {
        Class<?> target = type.toClass();
        if (target == String.class) {
            return string(node, path);
        } else if (target == Boolean.class) {
            return node.isBoolean() ? node.booleanValue() : reject(path, "must be true or false");
        } else if (target == Integer.class || target == Long.class) {
            return integer(node, target, path);
        } else if (target == Double.class) {
            return number(node, path);
        } else if (target == JsonNode.class) {
            return isStorable(node, path) ? node : null;
        } else if (target == List.class) {
            return node.isArray() ? list(node, type.getGeneric(0), path) : reject(path, "must be an array");
        } else if (target.isEnum()) {
            return constant(node, target, path);
        } else if (target.isRecord()) {
            return node.isObject() ? record(node, target, path + ".") : reject(path, "must be an object");
        }
        throw new IllegalArgumentException("A request record cannot hold a " + type);
    }

    private @Nullable Object string(JsonNode node, String path) {
        if (!node.isString()) {
            return reject(path, "must be a string");
        }
        return isStorable(node, path) ? node.stringValue() : null;
    }

    private @Nullable Object integer(JsonNode node, Class<?> target, String path) {
        if (!node.isIntegralNumber()) {
            return reject(path, "must be an integer");
        } else if (target == Integer.class && node.canConvertToInt()) {
            return node.intValue();
        } else if (target == Long.class && node.canConvertToLong()) {
            return node.longValue();
        }
        return reject(path, "is out of range");
    }

    private @Nullable Object number(JsonNode node, String path) {
        if (!node.isNumber()) {
            return reject(path, "must be a number");
        }
        double number = node.decimalValue().doubleValue();
        return Double.isFinite(number) ? number : reject(path, "is out of range");
    }

    private @Nullable Object constant(JsonNode node, Class<?> type, String path) {
        List<String> names = WireName.allOf(type);
        int index = node.isString() ? names.indexOf(node.stringValue()) : -1;
        return index >= 0 ? type.getEnumConstants()[index] : reject(path, "must be one of " + String.join(", ", names));
    }

    private List<@Nullable Object> list(JsonNode array, ResolvableType elementType, String path) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonNode element : array) {
            String place = path + "[" + elements.size() + "]";
            elements.add(element.isNull() ? reject(place, "must not be null") : value(element, elementType, place));
        }
        return Collections.unmodifiableList(elements);
    }

    /** Reports whatever PostgreSQL could not hold, at any depth. */
    private boolean isStorable(JsonNode node, String path) {
        if (node.isString() && !Text.isStorable(node.stringValue())) {
            violations.add(path, NOT_TEXT);
            return false;
        }
        if (node.isBigDecimal() && Math.abs((long) node.decimalValue().scale()) > MAX_EXPONENT) {
            violations.add(path, "is out of range");
            return false;
        }
        boolean storable = true;
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            storable &= isStorable(node.get(i), path + "[" + i + "]");
        }
        for (String name : node.propertyNames()) {
            String place = path + "." + Text.printable(name);
            if (!Text.isStorable(name)) {
                violations.add(place, NOT_TEXT);
                storable = false;
            }
            storable &= isStorable(node.get(name), place);
        }
        return storable;
    }

    private @Nullable Object reject(String path, String message) {
        violations.add(path, message);
        return null;
    }
}
