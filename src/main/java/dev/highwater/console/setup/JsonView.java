package dev.highwater.console.setup;

import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.definition.Fields;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.web.Submitted;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A table's form as JSON, in which every field can be set. The form takes only a valid definition from it.
 *
 * @param back the address of the form
 */
record JsonView(TableForm form, String address, String back) {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    ModelAndView page() {
        return page(
                MAPPER.writerWithDefaultPrettyPrinter()
                        .writeValueAsString(form.definition().json()),
                DraftJson.digest(form));
    }

    /** @param fixedName that of a stored table, which cannot be renamed */
    ModelAndView take(
            MultiValueMap<String, String> posted,
            Limits limits,
            @Nullable String fixedName,
            Consumer<DefinitionJson> taker) {
        String text = Form.last(posted, "json").orElse("");
        DefinitionJson definition;
        try {
            definition = check(text, limits, fixedName);
        } catch (HighwaterException refused) {
            return FormErrors.of(refused)
                    .on(page(text, Form.last(posted, "state").orElse("")));
        }
        taker.accept(definition);
        return Routes.redirectTo(back);
    }

    static void requireUnchanged(MultiValueMap<String, String> posted, TableForm form) {
        if (!LastPage.NONE.isKnownTo(posted, DraftJson.digest(form))) {
            throw LastPage.refusal("The form has changed since this JSON was made of it, so nothing was taken");
        }
    }

    private ModelAndView page(String text, String state) {
        return new ModelAndView("console/setup/json")
                .addObject("view", this)
                .addObject("json", text)
                .addObject("state", state);
    }

    private static DefinitionJson check(String text, Limits limits, @Nullable String fixedName) {
        Submitted<TableDefinition> body = Submitted.of(parse(text), TableDefinition.class);
        Fields.absent(body.value().fullRefresh(), "fullRefresh", "is chosen in the form", body.violations());
        TableDefinition definition = body.value().stored(fixedName);
        if (fixedName != null && !fixedName.equals(definition.name())) {
            body.violations().add("name", "cannot change");
        }
        definition.validate(limits, body.violations());
        body.violations().throwIfAny();
        return DefinitionJson.of(definition);
    }

    private static ObjectNode parse(String text) {
        try {
            if (MAPPER.readTree(text) instanceof ObjectNode object) {
                return object;
            }
            throw new HighwaterException(ErrorCode.INVALID_REQUEST, "A definition is one JSON object, in { and }");
        } catch (JacksonException | NumberFormatException fault) {
            TokenStreamLocation at = fault instanceof JacksonException located ? located.getLocation() : null;
            throw new HighwaterException(
                    ErrorCode.INVALID_REQUEST,
                    "This is not valid JSON, or has a field twice"
                            + (at == null
                                    ? ""
                                    : ": see line %d, character %d".formatted(at.getLineNr(), at.getColumnNr())));
        }
    }
}
