package dev.highwater.input.cdm;

import dev.highwater.definition.CsvDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.DeleteCheck;
import dev.highwater.input.propose.LastUpdatedFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.TableSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the definition of one entity from what is declared of it, and tries it on its files. */
record EntityProposal(Search search, Entity.Shape shape, EntityFiles files, EntityLayout layout, Notes notes) {

    private static final String USUAL_STAMP = "modified_on";

    void offer() {
        layout.doubts().forEach(notes::decide);
        files.absent().map("Its partition %s does not exist"::formatted).ifPresent(notes::decide);
        shape.doubt().ifPresent(notes::decide);
        DeclaredColumns columns = DeclaredColumns.of(shape.attributes());
        List<String> key = key(columns);
        CsvDefinition csv = csv();
        TableDefinition definition = TableDefinition.of(
                notes.table(),
                layout.input().build(),
                csv,
                columns.definitions(key, attribute -> false, notes),
                key.isEmpty() ? null : key,
                layout.hasChanges() ? lastUpdated(columns) : null);
        search.findings().offer(definition, this::tryOut, notes);
    }

    private List<String> key(DeclaredColumns columns) {
        List<String> key = shape.key().stream()
                .flatMap(name -> columns.columnOf(name).stream())
                .toList();
        if (key.size() < shape.key().size() || (key.isEmpty() && layout.hasChanges())) {
            notes.decide(
                    "The entity does not say which of its attributes identify a record. Choose them as the draft's primaryKey");
        }
        return key;
    }

    private @Nullable String lastUpdated(DeclaredColumns columns) {
        List<String> stamps = IntStream.range(0, columns.names().size())
                .filter(field -> columns.attributes().get(field).type() == ColumnType.DATETIME)
                .mapToObj(columns.names()::get)
                .filter(LastUpdatedFinder::isEvident)
                .toList();
        if (stamps.isEmpty()) {
            notes.decide(
                    "No attribute is named as if it said when a row changed. Choose a time that rises with each change as the draft's lastUpdated");
            return null;
        }
        if (stamps.size() > 1 && !stamps.contains(USUAL_STAMP)) {
            notes.decide("Each of %s may say when a row changed. Check the draft's lastUpdated"
                    .formatted(String.join(", ", stamps)));
        }
        return stamps.contains(USUAL_STAMP) ? USUAL_STAMP : stamps.get(0);
    }

    /** Also gives the input the headers of those roles that differ from the upserts. */
    private @Nullable CsvDefinition csv() {
        List<FileRole> roles = (layout.hasChanges()
                        ? Stream.of(FileRole.UPSERTS, FileRole.FULL, FileRole.DELETES)
                        : Stream.of(FileRole.UPSERTS))
                .filter(role -> files.formatOf(role) == FileFormat.CSV)
                .toList();
        if (roles.isEmpty()) {
            return null;
        }
        List<FileSettings.Dialect> dialects = roles.stream()
                .flatMap(role -> files.settingsOf(role).stream())
                .map(FileSettings::dialect)
                .distinct()
                .toList();
        if (dialects.size() > 1) {
            notes.decide("Its partitions differ in their delimiter, quotes or encoding. Check the draft's csv");
        }
        boolean usual = hasHeader(roles.get(0));
        for (FileRole role : roles.subList(1, roles.size())) {
            Boolean header = hasHeader(role) == usual ? null : !usual;
            if (role == FileRole.FULL) {
                layout.input().fullHeader(header);
            } else {
                layout.input().deletesHeader(header);
            }
        }
        return dialects.get(0).definition(usual);
    }

    /** A line of the attributes' names is a header whatever is declared: in a table of strings it would pass for a row. */
    private boolean hasHeader(FileRole role) {
        Set<Boolean> found = new HashSet<>();
        List<LakeFile> own = layout.filesOf(role);
        for (LakeFile file : Sampler.spread(own.isEmpty() ? layout.filesOf(FileRole.FULL) : own)) {
            if (file.file().size() > 0 && files.formatOf(file.role()) == FileFormat.CSV) {
                Boolean declared = files.partitionOf(file.path())
                        .map(partition -> partition.settings().header())
                        .orElse(null);
                found.add(Boolean.TRUE.equals(declared) || startsWithNames(file));
            }
        }
        List<Boolean> declared = files.settingsOf(role).stream()
                .flatMap(settings -> Stream.ofNullable(settings.header()))
                .toList();
        if (own.isEmpty() && !declared.isEmpty()) {
            return declared.get(0);
        }
        if (found.size() > 1) {
            notes.decide("Some of its files have a header, and others have none. Have them written alike");
        } else if (found.contains(true) && declared.contains(false)) {
            notes.add(
                    "Its files start with the names of its attributes, so they are read with a header, though none is declared");
        }
        return found.contains(true);
    }

    private boolean startsWithNames(LakeFile file) {
        Set<String> attributes = Set.copyOf(FileOutline.identities(
                shape.attributes().stream().map(Attribute::name).toList()));
        return search.sampler()
                .outline(file.file(), FileFormat.CSV, Notes.discarded())
                .filter(FileOutline::isNamed)
                .map(outline -> FileOutline.identities(outline.names()))
                .filter(names -> 2 * names.stream().filter(attributes::contains).count() > names.size())
                .isPresent();
    }

    private void tryOut(TableSpec table) {
        Sampler sampler = search.sampler();
        for (FileRole role : FileRole.values()) {
            List<LakeFile> tried = Sampler.spread(layout.filesOf(role));
            tried.forEach(file -> sampler.charge(file.file()));
            sampler.tryOut(table, tried, notes);
        }
        DeleteCheck check = sampler.checkDeletes(table, layout.files(), files.isAll());
        for (DeleteCheck.Outcome file : check.faulty()) {
            if (file.isInOtherOrder() || check.matchesNothing()) {
                notes.decide(file.path() + ": " + file.fault(table));
            }
        }
    }
}
