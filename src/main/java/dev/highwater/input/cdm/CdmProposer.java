package dev.highwater.input.cdm;

import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Search;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Proposes a table for each entity that a folder's manifests or its model.json declare. It does so as soon as it meets them,
 * because only then is it known which files are theirs, and no other proposer's.
 */
public final class CdmProposer implements Proposer {

    private static final String DOCUMENT = ".cdm.json";
    private static final String MANIFEST = ".manifest" + DOCUMENT;
    private static final int MAX_MANIFESTS = 500;
    private static final int MAX_ENTITIES = 10_000;
    private static final int MAX_DEPTH = 20;

    private final Search search;
    private final Notes notes;
    private final EntityProposer entities;
    private final Set<String> visited = new HashSet<>();
    private final Deque<Pending> waiting = new ArrayDeque<>();
    private int entityCount;

    private record Pending(Entry.File manifest, int depth) {}

    public CdmProposer(Search search) {
        this.search = search;
        notes = search.findings().general();
        entities = new EntityProposer(search);
    }

    @Override
    public Claim claim(String folder, List<Entry> entries) {
        entries.stream()
                .filter(entry -> entry instanceof Entry.File && describesTables(entry.name()))
                .sorted(Comparator.comparing((Entry entry) -> entry.name().equals(ModelJson.NAME))
                        .thenComparing(entry -> !entry.name().equals("default" + MANIFEST)))
                .forEach(entry -> read((Entry.File) entry));
        return new Claim(false, entries.stream().filter(this::isTaken).toList());
    }

    /** A manifest may point to files that were met before it. */
    @Override
    public void proposeAmong(String start, Explorer.Terrain terrain) {
        terrain.files().stream().filter(this::isTaken).forEach(terrain.taken()::add);
        terrain.files().removeIf(this::isTaken);
    }

    @Override
    public boolean proposeDescribedBy(Entry.File file) {
        if (describesTables(file.name())) {
            read(file);
        }
        return isTaken(file);
    }

    private boolean isTaken(Entry entry) {
        return entry.name().endsWith(DOCUMENT) || entities.hasTaken(entry.path());
    }

    private static boolean describesTables(String name) {
        return name.endsWith(MANIFEST) || name.equals(ModelJson.NAME);
    }

    private void read(Entry.File document) {
        if (document.name().equals(ModelJson.NAME)) {
            attempt(document.path(), () -> readModel(document));
            return;
        }
        waiting.add(new Pending(document, 0));
        while (!waiting.isEmpty()) {
            Pending next = waiting.remove();
            if (visited.size() >= MAX_MANIFESTS || next.depth() > MAX_DEPTH) {
                notes.add(
                        "Only some of the manifests were read: discovery stops at %d, and at %d levels. Discover one folder at a time"
                                .formatted(MAX_MANIFESTS, MAX_DEPTH));
            } else if (visited.add(next.manifest().path())) {
                attempt(next.manifest().path(), () -> readManifest(next.manifest(), next.depth()));
            }
        }
    }

    private void readManifest(Entry.File file, int depth) {
        JsonNode manifest = Document.read(search.storage(), file, ManifestEntity.PROPERTIES);
        Locations locations = new Locations(search.storage(), file);
        if (manifest.path("entities").isEmpty() && manifest.path("subManifests").isEmpty()) {
            notes.add(file.path() + " declares no entities");
        }
        for (JsonNode entity : manifest.path("entities")) {
            if (admitsEntity()) {
                entities.propose(new ManifestEntity(search.storage(), file.path(), entity, locations));
            }
        }
        manifest.path("subManifests")
                .valueStream()
                .limit(MAX_MANIFESTS + 1)
                .forEach(sub -> attempt("A sub-manifest of " + file.path(), () -> {
                    String path = locations.resolve(Document.text(sub.path("definition")));
                    if (waiting.size() <= MAX_MANIFESTS) {
                        waiting.add(new Pending(
                                Optional.of(path)
                                        .filter(any -> path.endsWith(DOCUMENT))
                                        .flatMap(search.storage()::stat)
                                        .orElseThrow(() ->
                                                new Unresolved("the source has no manifest " + Excerpt.quoted(path))),
                                depth + 1));
                    }
                }));
    }

    private void readModel(Entry.File model) {
        String folder = Entry.folderOf(model.path());
        ModelEntity.visit(search.storage(), model, entity -> {
            entities.take(model.path());
            if (entity.isOfSynapseLink()) {
                Stream.of(entity.name(), "OptionsetMetadata", "Microsoft.Athena.TrickleFeedService")
                        .forEach(name -> entities.take(Entry.pathOf(folder, name)));
                notes.add(
                        ("%s is written by Synapse Link without incremental update folders, and no table is proposed for it: its"
                                        + " files change while they are read, lie beside snapshots of themselves, and may hold every version of a row."
                                        + " Create a link with the incremental update folder structure, as %s describes")
                                .formatted(
                                        folder.isEmpty() ? "The source" : folder, Producer.SYNAPSE_LINK.manualPage()));
            } else {
                entities.propose(entity);
            }
            return admitsEntity();
        });
    }

    private boolean admitsEntity() {
        if (++entityCount > MAX_ENTITIES) {
            notes.add(
                    "Only the first %d entities were looked at. Discover one folder at a time".formatted(MAX_ENTITIES));
        }
        return entityCount <= MAX_ENTITIES;
    }

    private void attempt(String document, Runnable reading) {
        Unresolved.faultOf(reading)
                .ifPresent(reason -> notes.add("%s is not read, because %s".formatted(document, reason)));
    }
}
