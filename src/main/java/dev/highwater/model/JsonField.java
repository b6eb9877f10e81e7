package dev.highwater.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/** A component of a record as JSON sees it, by the field that bears its annotations. */
public record JsonField(Field declared) {

    /** In the order that the constructor takes them. */
    public static List<JsonField> allOf(Class<?> record) {
        return Stream.of(record.getRecordComponents()).map(JsonField::of).toList();
    }

    public String name() {
        JsonProperty json = declared.getAnnotation(JsonProperty.class);
        return json == null || json.value().isEmpty() ? declared.getName() : json.value();
    }

    public boolean isSecret() {
        JsonProperty json = declared.getAnnotation(JsonProperty.class);
        return json != null && json.access() == JsonProperty.Access.WRITE_ONLY;
    }

    private static JsonField of(RecordComponent component) {
        try {
            return new JsonField(component.getDeclaringRecord().getDeclaredField(component.getName()));
        } catch (NoSuchFieldException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
