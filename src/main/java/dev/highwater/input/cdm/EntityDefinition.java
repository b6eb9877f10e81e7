package dev.highwater.input.cdm;

import dev.highwater.format.value.Excerpt;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads an entity in its resolved form, which lists every attribute itself. Imports are not followed. */
final class EntityDefinition {

    private static final String KEY_TRAIT = "is.identifiedBy";

    private static final Set<String> PROPERTIES = Stream.of(
                    Traits.PROPERTIES,
                    List.of(
                            "entityName",
                            "extendsEntity",
                            "entityReference",
                            "hasAttributes",
                            "attributeGroupReference",
                            "members"),
                    List.of(
                            "dataFormat",
                            "dataType",
                            "dataTypeReference",
                            "entity",
                            "projection",
                            "resolutionGuidance"),
                    List.of("purpose", "purposeReference", "isPrimaryKey", "appliedTraits"))
            .flatMap(Collection::stream)
            .collect(Collectors.toUnmodifiableSet());

    private EntityDefinition() {}

    static Entity.Shape read(Storage storage, Entry.File file, String name) {
        List<JsonNode> found = new ArrayList<>();
        Document.visit(storage, file, "definitions", PROPERTIES, each -> {
            if (Document.text(each.path("entityName")).equals(name)) {
                found.add(each);
            }
            return found.isEmpty();
        });
        if (found.isEmpty()) {
            throw new Unresolved("%s does not define %s".formatted(file.path(), Excerpt.quoted(name)));
        }
        JsonNode entity = found.get(0);
        String base = Document.reference(entity.path("extendsEntity"), "entityReference");
        // The standard's own base entity has no attributes.
        if (entity.has("extendsEntity") && !base.equals("CdmEntity")) {
            throw notResolved("it extends " + Excerpt.quoted(base));
        }
        List<JsonNode> attributes = flattened(entity.path("hasAttributes")).toList();
        return shape(entity, attributes);
    }

    private static Entity.Shape shape(JsonNode entity, List<JsonNode> attributes) {
        List<String> declared = namesOf(
                attributes,
                each -> Document.reference(each.path("purpose"), "purposeReference")
                                .equals("identifiedBy")
                        || Boolean.parseBoolean(Document.text(each.path("isPrimaryKey"))));
        List<String> named = Traits.exhibitedBy(entity).arguments(KEY_TRAIT).stream()
                .map(Entry::nameOf)
                .distinct()
                .toList();
        List<String> marked = namesOf(attributes, each -> new Traits(each.path("appliedTraits")).has(KEY_TRAIT));
        boolean differ = declared.isEmpty() && !named.isEmpty() && !named.containsAll(marked);
        return new Entity.Shape(
                attributes.stream()
                        .map(each -> new Attribute(nameOf(each), typeOf(each)))
                        .toList(),
                Stream.of(declared, named, marked)
                        .filter(key -> !key.isEmpty())
                        .findFirst()
                        .orElse(List.of()),
                differ
                        ? Optional.of(
                                "The entity names %s as its key, but marks %s as identifying. Check the draft's primaryKey"
                                        .formatted(
                                                Excerpt.quoted(String.join(", ", named)),
                                                Excerpt.quoted(String.join(", ", marked))))
                        : Optional.empty());
    }

    private static Stream<JsonNode> flattened(JsonNode attributes) {
        return attributes.valueStream().flatMap(each -> {
            JsonNode group = each.isString() ? each : each.path("attributeGroupReference");
            if (group.has("members")) {
                return flattened(group.path("members"));
            }
            if (!group.isMissingNode()) {
                throw notResolved("it takes attributes from the group " + Excerpt.quoted(Document.text(group)));
            }
            if (Stream.of("entity", "projection", "resolutionGuidance").anyMatch(each::has)
                    && !each.has("dataFormat")) {
                throw notResolved(
                        "its attribute %s may stand for other fields".formatted(Excerpt.quoted(nameOf(each))));
            }
            return Stream.of(each);
        });
    }

    private static List<String> namesOf(List<JsonNode> attributes, Predicate<JsonNode> test) {
        return attributes.stream().filter(test).map(EntityDefinition::nameOf).toList();
    }

    private static String nameOf(JsonNode attribute) {
        return Document.text(attribute.path("name"));
    }

    private static String typeOf(JsonNode attribute) {
        return attribute.has("dataFormat")
                ? Document.text(attribute.path("dataFormat"))
                : Document.reference(attribute.path("dataType"), "dataTypeReference");
    }

    private static Unresolved notResolved(String finding) {
        return new Unresolved(
                finding + ", and imports are not followed. Have the manifest saved with resolved entities");
    }
}
