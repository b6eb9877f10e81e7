package dev.highwater.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An enum that users write in camelCase: {@code EMPTY_TO_NULL} is {@code emptyToNull}. */
public interface WireName {

    /** The constants of any enum, in their order, as JSON spells them. */
    static List<String> allOf(Class<?> enumType) {
        return Stream.of(enumType.getEnumConstants())
                .map(constant -> constant instanceof WireName wire ? wire.wireName() : ((Enum<?>) constant).name())
                .toList();
    }

    String name();

    @JsonValue
    default String wireName() {
        return Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }
}
