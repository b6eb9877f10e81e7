package dev.highwater.input.cdm;

import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** A model.json, which may have many megabytes, and so is read one entity at a time. */
public record ModelJson(Storage storage, Entry.File file) {

    public static final String NAME = "model.json";

    private static final Set<String> OF_ATTRIBUTES = Set.of("name", "attributes", "dataType");

    /** The attributes of the entity of that name, in any letter case. It reads no further than to that entity. */
    public Optional<List<Attribute>> attributesOf(String entity) {
        List<List<Attribute>> found = new ArrayList<>();
        Document.visit(storage, file, "entities", OF_ATTRIBUTES, each -> {
            if (Document.text(each.path("name")).equalsIgnoreCase(entity)) {
                found.add(attributesIn(each));
            }
            return found.isEmpty();
        });
        return found.stream().filter(attributes -> !attributes.isEmpty()).findFirst();
    }

    /** Shows the name and the attributes of each entity. */
    public void eachEntity(BiConsumer<String, List<Attribute>> visitor) {
        Document.visit(storage, file, "entities", OF_ATTRIBUTES, each -> {
            visitor.accept(Document.text(each.path("name")), attributesIn(each));
            return true;
        });
    }

    static List<Attribute> attributesIn(JsonNode entity) {
        return entity.path("attributes")
                .valueStream()
                .map(each -> new Attribute(Document.text(each.path("name")), Document.text(each.path("dataType"))))
                .toList();
    }
}
