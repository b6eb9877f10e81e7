package dev.highwater.input.cdm;

import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An entity of a model.json, which lists its files and knows no keys. */
record ModelEntity(String document, JsonNode declared, Locations locations) implements Entity {

    private static final Set<String> PROPERTIES = Stream.concat(
                    Stream.of("$type", "name", "attributes", "dataType", "partitions", "location"),
                    FileSettings.PROPERTIES.stream())
            .collect(Collectors.toUnmodifiableSet());

    /** Shows each entity, until the visitor answers false. */
    static void visit(Storage storage, Entry.File model, Predicate<ModelEntity> visitor) {
        Locations locations = new Locations(storage, model);
        Document.visit(
                storage,
                model,
                "entities",
                PROPERTIES,
                each -> !(each.has("attributes") || each.has("$type"))
                        || visitor.test(new ModelEntity(model.path(), each, locations)));
    }

    @Override
    public String name() {
        return Document.text(declared.path("name"));
    }

    @Override
    public List<Partition> partitions() {
        if (Document.text(declared.path("$type")).equals("ReferenceEntity")) {
            throw new Unresolved("it belongs to another model. Discover that one");
        }
        return declared.path("partitions")
                .valueStream()
                .filter(partition -> partition.has("location"))
                .map(partition -> new Partition(
                        FileRole.FULL,
                        locations.resolve(Document.text(partition.path("location"))),
                        null,
                        FileSettings.inModel(partition)))
                .toList();
    }

    @Override
    public Shape shape() {
        return new Shape(ModelJson.attributesIn(declared), List.of(), Optional.empty());
    }

    @Override
    public Optional<String> obstacle() {
        return Optional.empty();
    }

    /** Its files then hold versions of rows and deletes, or lie beside copies of themselves. */
    boolean isOfSynapseLink() {
        return shape().attributes().stream()
                .map(Attribute::name)
                .toList()
                .containsAll(List.of(Input.SynapseLink.ID, "SinkCreatedOn", "SinkModifiedOn"));
    }
}
