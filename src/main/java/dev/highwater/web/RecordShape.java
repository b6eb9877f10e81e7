package dev.highwater.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** A record as JSON sees it: its components by their names there, in the order that the constructor takes them. */
record RecordShape(Map<String, ResolvableType> fields, Constructor<?> constructor) {

    private static final Map<Class<?>, RecordShape> KNOWN = new ConcurrentHashMap<>();

    static RecordShape of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, RecordShape::inspect);
    }

    private static RecordShape inspect(Class<?> type) {
        Map<String, ResolvableType> fields = new LinkedHashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            fields.put(jsonName(component), ResolvableType.forType(component.getGenericType()));
        }
        return new RecordShape(fields, BeanUtils.getResolvableConstructor(type));
    }

    private static String jsonName(RecordComponent component) {
        JsonProperty renamed = requireNonNull(
                        ReflectionUtils.findField(component.getDeclaringRecord(), component.getName()))
                .getAnnotation(JsonProperty.class);
        return renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
    }

    Object create(List<@Nullable Object> values) {
        return BeanUtils.instantiateClass(constructor, values.toArray());
    }
}
