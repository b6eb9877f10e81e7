package dev.highwater.web;

import dev.highwater.model.JsonField;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;

/** A record as JSON sees it: its components by their names there, in the order that the constructor takes them. */
record RecordShape(Map<String, ResolvableType> fields, Constructor<?> constructor) {

    private static final Map<Class<?>, RecordShape> KNOWN = new ConcurrentHashMap<>();

    static RecordShape of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, RecordShape::inspect);
    }

    private static RecordShape inspect(Class<?> type) {
        Map<String, ResolvableType> fields = new LinkedHashMap<>();
        for (JsonField field : JsonField.allOf(type)) {
            fields.put(field.name(), ResolvableType.forType(field.declared().getGenericType()));
        }
        return new RecordShape(fields, BeanUtils.getResolvableConstructor(type));
    }

    Object create(List<@Nullable Object> values) {
        return BeanUtils.instantiateClass(constructor, values.toArray());
    }
}
