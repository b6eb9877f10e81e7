package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import dev.highwater.web.ETags;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON in which a draft waits for its next request: its fields, and theirs. */
final class DraftJson {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultVisibility(checker -> checker.withVisibility(PropertyAccessor.FIELD, Visibility.ANY)
                    .withVisibility(PropertyAccessor.GETTER, Visibility.NONE)
                    .withVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE))
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private DraftJson() {}

    static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** Empty for another kind of draft, or for one that another version has written with other fields. */
    static <T> Optional<T> read(String json, Class<T> type) {
        try {
            return Optional.of(MAPPER.readValue(json, type));
        } catch (JacksonException ofAnotherShape) {
            return Optional.empty();
        }
    }

    /** Equal for equal values. It is shown in pages, so they must hold no secret. */
    static String digest(Object... values) {
        return ETags.of(write(values)).replace("\"", "");
    }
}
