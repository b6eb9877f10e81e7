package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.model.Violations;
import dev.highwater.web.ETags;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.MutablePropertyValues;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.util.CollectionUtils;
import org.springframework.util.MultiValueMap;
import org.springframework.validation.DataBinder;
import org.springframework.validation.FieldError;

/**
 * The definition that a form was opened with, and the values that it had then and has now. Only a value that has
 * changed is written, so everything else stays as it was sent to the API, to the letter. Values are bound into a new
 * bean each time, and never changed afterwards.
 */
record Form<T extends FormValues>(DefinitionJson base, Supplier<T> defaults, T opened, T values) {

    static <T extends FormValues> Form<T> of(DefinitionJson base, Supplier<T> defaults) {
        return of(base, base, defaults);
    }

    /** @param shown the base as the inputs spell it */
    static <T extends FormValues> Form<T> of(DefinitionJson base, DefinitionJson shown, Supplier<T> defaults) {
        T opened = bind(defaults.get(), field -> field.textIn(shown));
        return new Form<>(base, defaults, opened, opened);
    }

    /** An input's last value, if it was posted: an unchecked box sends only the hidden {@code false} before it. */
    static Optional<String> last(MultiValueMap<String, String> posted, String name) {
        return Optional.ofNullable(CollectionUtils.lastElement(posted.get(name)));
    }

    Form<T> with(MultiValueMap<String, String> posted) {
        if (!isShownBy(posted)) {
            throw LastPage.refusal("This form has moved on, so nothing was taken from this page");
        }
        return with(posted, "");
    }

    /** @param prefix of the names of its inputs, for a form that is one row of another */
    Form<T> with(MultiValueMap<String, String> posted, String prefix) {
        Map<String, String> now = textsOf(values);
        T next = bind(
                defaults.get(), field -> last(posted, prefix + field.name()).orElse(now.get(field.name())));
        return new Form<>(base, defaults, opened, next);
    }

    /** @param change is done to a copy of the values */
    Form<T> changing(Consumer<T> change) {
        Map<String, String> now = textsOf(values);
        T copy = bind(defaults.get(), field -> now.get(field.name()));
        change.accept(copy);
        return new Form<>(base, defaults, opened, copy);
    }

    /** Inputs mean something only against the base that they were shown for. */
    String version() {
        return ETags.of(base.json().toString()).replace("\"", "");
    }

    boolean isShownBy(MultiValueMap<String, String> posted) {
        return last(posted, "version").map(version()::equals).orElse(true);
    }

    /** What the input of this name shows. */
    String text(String name) {
        return Optional.ofNullable(textsOf(values).get(name))
                .orElseThrow(() -> new IllegalArgumentException("The form has no field " + name));
    }

    /** Adds the inputs that have changed since it was opened. Posting them to a new form of the same base gives this one. */
    void addTyped(String prefix, Map<String, String> typed) {
        Map<String, String> before = textsOf(opened);
        textsOf(values).forEach((name, text) -> {
            if (differ(before.get(name), text)) {
                typed.put(prefix + name, text);
            }
        });
    }

    boolean changes(Function<T, Object> field) {
        return differ(field.apply(opened), field.apply(values));
    }

    /** A copy of the base, with the changes. */
    DefinitionJson edited() {
        DefinitionJson target = base.copy();
        List<FormField> byDefault = FormField.allOf(defaults.get(), "");
        List<FormField> before = FormField.allOf(opened, "");
        List<FormField> now = FormField.allOf(values, "");
        for (int i = 0; i < now.size(); i++) {
            FormField field = now.get(i);
            if (differ(before.get(i).value(), field.value())
                    && !field.declaration().isAnnotationPresent(JsonIgnore.class)) {
                field.writeTo(target, byDefault.get(i));
            }
        }
        return target;
    }

    private static Map<String, String> textsOf(FormValues values) {
        return FormField.allOf(values, "").stream()
                .collect(Collectors.toMap(FormField::name, field -> FormField.textOf(field.value())));
    }

    /** A browser drops the line ends from the value of an input. */
    private static boolean differ(@Nullable Object before, @Nullable Object now) {
        String shown = FormField.textOf(before);
        return !FormField.textOf(now).equals(shown) && !FormField.textOf(now).equals(shown.replaceAll("[\\r\\n]", ""));
    }

    /** A field without a text keeps its default, as does a list with nothing chosen. */
    private static <T extends FormValues> T bind(T values, Function<FormField, @Nullable String> textOf) {
        MutablePropertyValues texts = new MutablePropertyValues();
        for (FormField field : FormField.allOf(values, "")) {
            String text = textOf.apply(field);
            if (text != null
                    && !(text.isBlank() && field.declaration().getType().isEnum())) {
                texts.add(field.group() + field.declaration().getName(), text);
            }
        }
        DataBinder binder = new DataBinder(values);
        binder.initDirectFieldAccess();
        binder.setConversionService(ApplicationConversionService.getSharedInstance());
        binder.bind(texts);
        FieldError unknown = binder.getBindingResult().getFieldError();
        if (unknown != null) {
            throw Violations.refusal(unknown.getField(), "is none of the choices that the form offers");
        }
        return values;
    }
}
