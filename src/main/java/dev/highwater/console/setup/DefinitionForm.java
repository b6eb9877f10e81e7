package dev.highwater.console.setup;

import java.util.LinkedHashMap;
import java.util.Map;

/** What templates ask of a form. */
interface DefinitionForm {

    Form<?> form();

    default String version() {
        return form().version();
    }

    default String value(String name) {
        return form().text(name);
    }

    default boolean checked(String name) {
        return Boolean.parseBoolean(value(name));
    }

    /** With the present value among them, even if only JSON could have set it. */
    default Map<String, String> choices(String name, Map<String, String> offered) {
        Map<String, String> all = new LinkedHashMap<>(offered);
        all.putIfAbsent(value(name), value(name).isEmpty() ? "Choose…" : value(name));
        return all;
    }
}
