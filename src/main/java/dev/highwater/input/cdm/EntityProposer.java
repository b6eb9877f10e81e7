package dev.highwater.input.cdm;

import dev.highwater.definition.InputDefinition;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns entities into tables, drafts or notes, and keeps their files from being proposed as anything else. */
final class EntityProposer {

    private final Search search;
    private final AttributeBudget budget = new AttributeBudget();
    private final Set<String> taken = new HashSet<>();
    private final Set<String> proposed = new HashSet<>();

    EntityProposer(Search search) {
        this.search = search;
    }

    void propose(Entity entity) {
        Unresolved.faultOf(() -> examine(entity))
                .ifPresent(reason -> note(entity, "is not proposed, because " + reason));
    }

    /** A file, or a folder with all that lies below it. */
    void take(String path) {
        taken.add(path);
    }

    boolean hasTaken(String path) {
        return !path.isEmpty() && !taken.isEmpty() && (taken.contains(path) || hasTaken(Entry.folderOf(path)));
    }

    private void examine(Entity entity) {
        if (!search.findings().admits(entity.document(), search.sampler())) {
            return;
        }
        List<Partition> partitions = partitionsOf(entity);
        if (partitions.isEmpty()) {
            throw new Unresolved("it has no partitions");
        }
        // The manifests of one folder are often views of the same entities.
        if (!proposed.add(entity.name() + " " + partitions.get(0).folder())) {
            return;
        }
        if (partitions.get(0).isPattern()
                && search.explorer()
                        .subfolder(partitions.get(0).path(), "_delta_log")
                        .isPresent()) {
            note(entity, "is a Delta table, whose own log says which of its files count");
            return;
        }
        Set<String> own = foldersOf(entity, partitions);
        try {
            EntityFiles files = new EntityFiles(search, partitions);
            files.picked().stream()
                    .map(Entry::path)
                    .filter(path -> !own.contains(Entry.folderOf(path)))
                    .forEach(own::add);
            entity.obstacle().ifPresent(reason -> {
                throw new Unresolved(reason);
            });
            if (!offer(entity, files, EntityLayout.of(files))) {
                own.clear();
            }
        } finally {
            taken.addAll(own);
        }
    }

    /** Where they cannot be told, its files most likely lie in the folder of its name, and may well hold deletes. */
    private List<Partition> partitionsOf(Entity entity) {
        try {
            return entity.partitions();
        } catch (Unresolved e) {
            take(Entry.pathOf(Entry.folderOf(entity.document()), entity.name()));
            throw e;
        }
    }

    /** False where the files name their own columns, and a sample of them tells more than what is declared. */
    private boolean offer(Entity entity, EntityFiles files, EntityLayout layout) {
        InputDefinition input = layout.input().build();
        boolean canBeSampled = layout.doubts().isEmpty()
                && Stream.of(input.fullFolder(), input.incrementalFolder(), input.period())
                        .allMatch(Objects::isNull)
                && (layout.hasChanges() || layout.files().size() == files.seen().size())
                && files.settingsOf(FileRole.FULL).stream()
                        .allMatch(settings ->
                                Boolean.TRUE.equals(settings.header()) || settings.format() == FileFormat.PARQUET);
        Entity.Shape shape;
        try {
            shape = entity.shape();
            if (shape.attributes().isEmpty()) {
                throw new Unresolved("it has no attributes");
            }
            if (canBeSampled && layout.hasChanges() && shape.key().isEmpty()) {
                throw new Unresolved("it declares no key");
            }
        } catch (Unresolved e) {
            if (!canBeSampled) {
                throw e;
            }
            note(entity, "is left to a sample of its files, because " + e.getMessage());
            return false;
        }
        budget.take(entity.document(), shape.attributes());
        Notes notes = search.findings().newTable(entity.name(), Producer.COMMON_DATA_MODEL);
        new EntityProposal(search, shape, files, layout, notes).offer();
        return true;
    }

    /** The folders that hold nothing but its files, old ones included. That of the document holds other things too. */
    private static Set<String> foldersOf(Entity entity, List<Partition> partitions) {
        Stream<String> hourly = HourlyLayout.incrementalFolder(partitions).stream()
                .flatMap(folder -> Stream.of(folder, Entry.pathOf(Entry.folderOf(folder), Input.Hourly.FULL_FOLDER)));
        return Stream.concat(hourly, partitions.stream().map(Partition::folder))
                .filter(folder -> !Partition.isBelow(entity.document(), folder))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private void note(Entity entity, String finding) {
        search.findings()
                .general()
                .add("The entity %s of %s %s".formatted(Excerpt.quoted(entity.name()), entity.document(), finding));
    }
}
