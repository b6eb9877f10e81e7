package dev.highwater.input.synapse;

import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Walk;
import dev.highwater.input.cdm.Attribute;
import dev.highwater.input.cdm.DeclaredColumns;
import dev.highwater.input.cdm.ModelJson;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.input.synapse.LinkSurvey.Sighting;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.Producer;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Proposes a table for each entity of a link, or for the one whose folder within a time folder is discovered. */
public record SynapseProposer(Search search) implements Proposer {

    /** What Synapse Link keeps beside its time folders. */
    private static final List<String> OWN_ENTRIES = List.of(
            ModelJson.NAME, Changelog.FOLDER, EntityFields.OWN_MODELS, "OptionsetMetadata", "EntitySyncFailure");

    private static final String DELTA_TABLES = "deltalake";

    /** A part of an entity's changes is no file set. */
    @Override
    public boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return isTimeFolder(Entry.folderOf(folder));
    }

    @Override
    public Claim claim(String folder, List<Entry> entries) {
        if (isTimeFolder(folder)) {
            return new Claim(true, entries);
        }
        List<TimeFolder> folders = TimeFolder.among(entries);
        boolean isNew = folders.isEmpty() && entries.stream().allMatch(entry -> OWN_ENTRIES.contains(entry.name()));
        boolean isLink = Sampler.spread(folders).stream().anyMatch(each -> isTimeFolder(each.path()))
                || ((isNew || !folders.isEmpty())
                        && entries.stream().anyMatch(entry -> entry.isFolder(Changelog.FOLDER))
                        && Changelog.fileIn(search.storage(), folder).isPresent());
        return new Claim(
                isLink,
                entries.stream()
                        .filter(entry -> isLink
                                && (OWN_ENTRIES.contains(entry.name())
                                        || TimeFolder.at(entry.path()).isPresent()))
                        .toList());
    }

    @Override
    public void proposeAt(String folder) {
        String parent = Entry.folderOf(folder);
        try {
            if (TimeFolder.at(folder).isPresent()) {
                propose(parent, entity -> true);
            } else if (TimeFolder.at(parent).isPresent()) {
                propose(Entry.folderOf(parent), Entry.nameOf(folder)::equals);
            } else {
                propose(folder, entity -> true);
            }
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            search.findings().general().add(e.failure().message());
        }
    }

    /** Other writers name their folders after times too, but put no model into them. */
    private boolean isTimeFolder(String folder) {
        return TimeFolder.at(folder).isPresent()
                && search.storage().stat(Entry.pathOf(folder, ModelJson.NAME)).isPresent();
    }

    private void propose(String root, Predicate<String> isWanted) {
        Findings findings = search.findings();
        List<Entry> entries = search.storage().list(root).orElse(List.of());
        Map<String, List<Sighting>> entities =
                LinkSurvey.of(search.storage(), root, entries, isWanted, findings.general());
        if (entities.isEmpty()) {
            findings.general()
                    .add(
                            "%s is written by Synapse Link, but no model.json describes an entity to propose. Discover again once a time folder is whole"
                                    .formatted(root.isEmpty() ? "The source" : root));
        }
        for (Map.Entry<String, List<Sighting>> entity : entities.entrySet()) {
            if (!findings.admits(Entry.pathOf(root, entity.getKey()), search.sampler())) {
                findings.general()
                        .add(
                                "For a further entity of Synapse Link, discover its folder within one of the time folders");
                return;
            }
            Notes notes = findings.newTable(entity.getKey(), Producer.SYNAPSE_LINK);
            if (entries.stream().anyMatch(entry -> entry.isFolder(DELTA_TABLES))) {
                notes.decide(
                        "The link also writes Delta tables, and may remove the time folders that it has merged into them. Load those under "
                                + Entry.pathOf(root, DELTA_TABLES));
            }
            TableDefinition definition = define(root, entity.getKey(), entity.getValue(), notes);
            findings.offer(definition, table -> tryOut(table, entity.getKey(), entity.getValue(), notes), notes);
        }
    }

    private static TableDefinition define(String root, String entity, List<Sighting> sightings, Notes notes) {
        List<Attribute> newest = sightings.get(sightings.size() - 1).attributes();
        // Those after IsDelete have been appended, so older folders lack them, whether or not the sample shows that.
        Set<String> everywhere = namesOf(newest.subList(0, EntityFields.fewestFields(newest)));
        sightings.forEach(sighting -> everywhere.retainAll(namesOf(sighting.attributes())));
        int operation = Attribute.indexOf(Input.SynapseLink.IS_DELETE, newest);
        DeclaredColumns columns = DeclaredColumns.of(IntStream.range(0, newest.size())
                .filter(field -> field != operation)
                .mapToObj(newest::get)
                .toList());
        List<String> key = columns.columnOf(Input.SynapseLink.ID).stream().toList();
        if (key.isEmpty()) {
            notes.decide("It has no field Id. Choose the columns that identify a record as the draft's primaryKey");
        }
        return TableDefinition.of(
                notes.table(),
                new InputBuilder(InputType.SYNAPSE_LINK)
                        .root(root)
                        .entity(entity)
                        .build(),
                null,
                columns.definitions(key, attribute -> !everywhere.contains(attribute.name()), notes),
                key.isEmpty() ? null : key,
                null);
    }

    private void tryOut(TableSpec table, String entity, List<Sighting> sightings, Notes notes) {
        EntityFields fields = new EntityFields(entity);
        Walk walk = new Walk(search.storage());
        List<LakeFile> files = new ArrayList<>();
        for (Sighting sighting : sightings) {
            TimeFolder folder = sighting.folder();
            if (folder != null && sighting.hasFolder()) {
                fields.learn(sighting.model(), sighting.attributes());
                SynapseFile access = new SynapseFile(sighting.model(), fields);
                SynapseInput.filesIn(folder, entity, walk).forEach(file -> files.add(access.listed(file, folder)));
            }
        }
        List<LakeFile> tried = Sampler.spread(files);
        tried.forEach(file -> search.sampler().charge(file.file()));
        search.sampler().tryOut(table, tried, notes);
    }

    private static Set<String> namesOf(List<Attribute> attributes) {
        return attributes.stream().map(Attribute::name).collect(Collectors.toCollection(HashSet::new));
    }
}
