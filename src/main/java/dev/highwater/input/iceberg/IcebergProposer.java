package dev.highwater.input.iceberg;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.LogicalField;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.InputType;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Proposes the table of a folder that has Iceberg's metadata, with the columns and the identifier fields of its schema. */
public record IcebergProposer(Search search) implements Proposer {

    @Override
    public boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return hasSubfolder.test(MetadataFolder.NAME)
                && search.explorer().list(Entry.pathOf(folder, MetadataFolder.NAME)).stream()
                        .anyMatch(MetadataFolder::isMetadata);
    }

    @Override
    public void proposeAt(String root) {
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
