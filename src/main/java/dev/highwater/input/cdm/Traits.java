package dev.highwater.input.cdm;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A list of traits, each of which is a name, or a reference with arguments. */
record Traits(JsonNode list) {

    static final Set<String> PROPERTIES = Set.of("exhibitsTraits", "traitReference", "arguments", "name", "value");

    static Traits exhibitedBy(JsonNode owner) {
        return new Traits(owner.path("exhibitsTraits"));
    }

    boolean has(String trait) {
        return named(trait).findAny().isPresent();
    }

    /** The values of all of the trait's arguments. */
    List<String> arguments(String trait) {
        return named(trait)
                .flatMap(each -> each.path("arguments").valueStream())
                .map(argument -> Document.reference(argument, "value"))
                .toList();
    }

    /** An argument is given by its name, or else by its place among the parameters. Empty if it is not given. */
    String argument(String trait, String name, int place) {
        return named(trait)
                .map(each -> each.path("arguments"))
                .map(arguments -> arguments
                        .valueStream()
                        .filter(argument -> Document.text(argument.path("name")).equals(name))
                        .findFirst()
                        .map(argument -> Document.text(argument.path("value")))
                        .orElseGet(() -> arguments.path(place).has("name")
                                ? ""
                                : Document.reference(arguments.path(place), "value")))
                .findFirst()
                .orElse("");
    }

    private Stream<JsonNode> named(String trait) {
        return list.valueStream()
                .filter(each -> Document.reference(each, "traitReference").equalsIgnoreCase(trait));
    }
}
