package dev.highwater.input.iceberg;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.LogicalField;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergName;
import dev.highwater.model.InputType;
import dev.highwater.storage.Entry;
import dev.highwater.storage.IcebergCatalog;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * Proposes Iceberg tables with the columns and the identifier fields of their schemas: by name those that the source's
 * catalog has, and by folder the others.
 */
public final class IcebergProposer implements Proposer {

    private final Search search;
    private final Supplier<CatalogSurvey.Result> catalog;
    private final Set<IcebergName> proposed = new HashSet<>();

    public IcebergProposer(Search search) {
        this.search = search;
        catalog = SingletonSupplier.of(this::survey)::obtain;
    }

    @Override
    public boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return hasSubfolder.test(MetadataFolder.NAME)
                && search.explorer().list(Entry.pathOf(folder, MetadataFolder.NAME)).stream()
                        .anyMatch(MetadataFolder::isMetadata);
    }

    @Override
    public void proposeAt(String root) {
        List<NamedTable> named = catalog.get().tables().stream()
                .filter(table -> table.place().root().equals(root))
                .toList();
        if (named.isEmpty()) {
            proposeByFolder(root);
        }
        named.forEach(this::proposeByName);
    }

    /** A catalog also knows tables that the search of the folders has not come to, or whose metadata lies elsewhere. */
    @Override
    public void proposeAmong(String start, Explorer.Terrain terrain) {
        for (NamedTable table : catalog.get().tables()) {
            String root = table.place().root();
            if (liesIn(start, root) && !proposed.contains(table.name())) {
                proposeByName(table);
                terrain.files().stream()
                        .filter(file -> liesIn(root, file.path()))
                        .forEach(terrain.taken()::add);
                terrain.files().removeIf(file -> liesIn(root, file.path()));
            }
        }
        if (start.isEmpty()) {
            catalog.get().passedOver().forEach(search.findings().general()::add);
        }
    }

    private CatalogSurvey.Result survey() {
        IcebergCatalog ofSource = search.lake().catalog();
        CatalogSurvey.Result found = ofSource == null ? CatalogSurvey.Result.NO_CATALOG : CatalogSurvey.of(ofSource);
        found.shortfall().ifPresent(search.findings().general()::add);
        return found;
    }

    private static boolean liesIn(String folder, String path) {
        return folder.isEmpty() || (path + "/").startsWith(folder + "/");
    }

    private void proposeByName(NamedTable table) {
        IcebergName name = table.name();
        boolean hasNamesake = catalog.get().tables().stream()
                .anyMatch(other -> !other.equals(table) && other.name().table().equals(name.table()));
        proposed.add(name);
        propose(
                name.toString(),
                hasNamesake ? name.toString() : name.table(),
                new InputBuilder(InputType.ICEBERG).name(name).build(),
                () -> table.metadataIn(search.storage()));
    }

    private void proposeByFolder(String root) {
        propose(
                root.isEmpty() ? "The source" : root,
                Entry.nameOf(root),
                new InputBuilder(InputType.ICEBERG).root(root).build(),
                () -> new MetadataFolder(search.storage(), root).current());
    }

    /** @param place how notes name the table */
    private void propose(String place, String name, InputDefinition input, Supplier<MetadataFile> metadata) {
        Sampler sampler = search.sampler();
        if (!search.findings().admits(place, sampler)) {
            return;
        }
        IcebergTable table;
        Listing listing;
        try {
            table = new IcebergTable(search.storage(), metadata.get());
            listing = table.listing();
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            search.findings()
                    .general()
                    .add("%s is an Iceberg table that cannot be loaded. %s"
                            .formatted(place, e.failure().message()));
            return;
        }
        Notes notes = search.findings().newTable(name);
        if (input.root() != null && search.lake().catalog() != null) {
            notes.add(
                    "It is proposed by its folder, since the catalog did not name it. Check that it has not been dropped");
        }
        listing.ignored().forEach(warning -> notes.add(warning.message()));
        List<ColumnDefinition> columns = table.schema().current().propose(notes);
        List<String> key = key(table.schema(), columns, notes);
        List<LakeFile> tried = Sampler.spread(listing.files());
        tried.forEach(file -> sampler.charge(file.file()));
        TableDefinition definition = TableDefinition.of(notes.table(), input, null, columns, key, null);
        search.findings().offer(definition, spec -> sampler.tryOut(spec, tried, notes), notes);
    }

    private static @Nullable List<String> key(IcebergSchema schema, List<ColumnDefinition> columns, Notes notes) {
        List<String> identifiers = schema.identifiers();
        List<String> names =
                schema.current().columns().stream().map(LogicalField::name).toList();
        if (identifiers.isEmpty()) {
            notes.add("Its columns are those of the Iceberg table, which names no identifier fields. It loads without a"
                    + " key; with a primaryKey, changed rows count as updated");
            return null;
        }
        if (!names.containsAll(identifiers)) {
            notes.add(
                    ("Its columns are those of the Iceberg table. It loads without a key, since not all of the identifier"
                                    + " fields %s are columns; for a primaryKey, declare them with a JSON Pointer as their sourceName")
                            .formatted(Excerpt.quoted(String.join(", ", identifiers))));
            return null;
        }
        notes.add(
                "Its columns are those of the Iceberg table, and its key is that table's identifier fields. Iceberg does"
                        + " not keep them unique: if a refresh fails with DUPLICATE_KEYS, remove primaryKey");
        return identifiers.stream()
                .map(field -> columns.get(names.indexOf(field)).name())
                .toList();
    }
}
