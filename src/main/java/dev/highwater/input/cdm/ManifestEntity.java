package dev.highwater.input.cdm;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An entity of a manifest, whose attributes lie in a document of their own. */
record ManifestEntity(Storage storage, String document, JsonNode declared, Locations locations) implements Entity {

    private static final List<String> FULL = List.of("dataPartitions", "dataPartitionPatterns");
    private static final List<String> INCREMENTAL = List.of("incrementalPartitions", "incrementalPartitionPatterns");
    private static final String INCREMENTAL_TRAIT = "is.partition.incremental";

    /** Those of a manifest that matter. */
    static final Set<String> PROPERTIES = Stream.of(
                    FULL,
                    INCREMENTAL,
                    Traits.PROPERTIES,
                    List.of(
                            "entities",
                            "subManifests",
                            "definition",
                            "type",
                            "entityName",
                            "entityPath",
                            "entitySchema"),
                    List.of("location", "rootLocation", "regularExpression", "globPattern", "specializedSchema"))
            .flatMap(Collection::stream)
            .collect(Collectors.toUnmodifiableSet());

    @Override
    public String name() {
        return Document.text(declared.path("entityName"));
    }

    @Override
    public List<Partition> partitions() {
        if (Document.text(declared.path("type")).equals("ReferencedEntity")) {
            throw new Unresolved("it belongs to another manifest. Discover that one");
        }
        return Stream.concat(
                        all(FULL).map(each -> partition(FileRole.FULL, each)),
                        all(INCREMENTAL)
                                .map(each -> partition(
                                        typeOf(each).equals("delete") ? FileRole.DELETES : FileRole.UPSERTS, each)))
                .toList();
    }

    @Override
    public Shape shape() {
        String location = Document.text(declared.path(declared.has("entityPath") ? "entityPath" : "entitySchema"));
        String path = locations.resolve(Entry.folderOf(location));
        Entry.File file = Optional.of(path)
                .filter(any -> !path.isEmpty())
                .flatMap(storage::stat)
                .orElseThrow(
                        () -> new Unresolved("its definition %s is not in the source".formatted(Excerpt.quoted(path))));
        return EntityDefinition.read(storage, file, Entry.nameOf(location));
    }

    @Override
    public Optional<String> obstacle() {
        if (Stream.concat(all(FULL), all(INCREMENTAL))
                .anyMatch(each -> !Document.text(each.path("specializedSchema")).isEmpty())) {
            return Optional.of("some of its partitions have a schema of their own");
        }
        return Stream.concat(
                        all(FULL)
                                .filter(each -> Traits.exhibitedBy(each).has(INCREMENTAL_TRAIT))
                                .map(each -> "it lists changes among its full partitions"),
                        all(INCREMENTAL)
                                .map(ManifestEntity::typeOf)
                                .filter(type -> !List.of("insert", "update", "upsert", "delete")
                                        .contains(type))
                                .map(type ->
                                        "it does not say which records of its incremental partitions of the type %s are deletes. If a field does, define a change log"
                                                .formatted(Excerpt.quoted(type))))
                .findFirst();
    }

    private Stream<JsonNode> all(List<String> lists) {
        return lists.stream().flatMap(list -> declared.path(list).valueStream());
    }

    private Partition partition(FileRole role, JsonNode partition) {
        FileSettings settings = FileSettings.of(Traits.exhibitedBy(partition));
        if (partition.has("location")) {
            return new Partition(role, locations.resolve(Document.text(partition.path("location"))), null, settings);
        }
        String glob = Document.text(partition.path("globPattern"));
        return new Partition(
                role,
                locations.resolve(Document.text(partition.path("rootLocation"))),
                glob.isBlank()
                        ? Selector.ofExpression(Document.text(partition.path("regularExpression")))
                        : Selector.ofGlob(glob),
                settings);
    }

    private static String typeOf(JsonNode partition) {
        return Traits.exhibitedBy(partition)
                .argument(INCREMENTAL_TRAIT, "type", 0)
                .toLowerCase(Locale.ROOT);
    }
}
