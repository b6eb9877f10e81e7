package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.console.setup.FormValues.Codes;
import dev.highwater.console.setup.FormValues.Listing;
import dev.highwater.console.setup.FormValues.Numeral;
import dev.highwater.console.setup.FormValues.Verbatim;
import dev.highwater.definition.StoredJson;
import dev.highwater.model.WireName;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JsonNode;

/**
 * One field of a form's values, as its input and the definition have it.
 *
 * @param group the names that lead to it, each with its dot
 */
record FormField(String group, Field declaration, @Nullable Object value) {

    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?");

    static List<FormField> allOf(FormValues values, String group) {
        List<FormField> all = new ArrayList<>();
        ReflectionUtils.doWithFields(values.getClass(), field -> {
            Object value = field.get(values);
            all.addAll(
                    value instanceof FormValues inner
                            ? allOf(inner, group + field.getName() + ".")
                            : List.of(new FormField(group, field, value)));
        });
        return all;
    }

    /** What the page shows of a value. */
    static String textOf(@Nullable Object value) {
        if (value instanceof Verbatim verbatim) {
            return verbatim.text();
        } else if (value instanceof Numeral numeral) {
            return numeral.text();
        } else if (value instanceof Listing listing) {
            return listing.text();
        } else if (value instanceof Codes codes) {
            return codes.text();
        }
        return value instanceof WireName choice ? choice.wireName() : Objects.toString(value, "");
    }

    String name() {
        JsonProperty renamed = declaration.getAnnotation(JsonProperty.class);
        return group + (renamed == null ? declaration.getName() : renamed.value());
    }

    /** What its input shows of a definition; null if that leaves it out. */
    @Nullable
    String textIn(DefinitionJson definition) {
        if (definition.get(name()).isMissingNode()) {
            return null;
        } else if (value instanceof Codes) {
            return Codes.textOf(definition.get(name()));
        }
        return value instanceof Listing ? Listing.textOf(definition.texts(name())) : definition.text(name());
    }

    /** A field that is emptied or put back to its default is left out. */
    void writeTo(DefinitionJson target, FormField byDefault) {
        String text = value instanceof Verbatim ? textOf(value) : textOf(value).strip();
        if (text.isEmpty() || text.equals(textOf(byDefault.value))) {
            target.remove(name());
        } else if (value instanceof Listing listing) {
            target.set(name(), listing.items());
        } else if (value instanceof Codes codes) {
            target.set(name(), codes.items());
        } else if (value instanceof Boolean
                || (value instanceof Numeral && JSON_NUMBER.matcher(text).matches())) {
            target.set(name(), StoredJson.read(text, JsonNode.class));
        } else {
            target.set(name(), text);
        }
    }
}
