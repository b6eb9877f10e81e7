package dev.highwater.input.synapse;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.cdm.Attribute;
import dev.highwater.input.cdm.AttributeBudget;
import dev.highwater.input.cdm.ModelJson;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the models of some of a link's folders say of all its entities. Each is read once, however many entities it has. */
final class LinkSurvey {

    /** An entity as one model describes it. The model in the link's root has no folder. */
    record Sighting(@Nullable TimeFolder folder, Entry.File model, List<Attribute> attributes, boolean hasFolder) {}

    private final Storage storage;
    private final Notes notes;
    private final Predicate<String> isWanted;
    private final Map<String, List<Sighting>> entities = new TreeMap<>();
    private final Map<List<Attribute>, List<Attribute>> distinct = new HashMap<>();
    private final AttributeBudget budget = new AttributeBudget();

    private LinkSurvey(Storage storage, Predicate<String> isWanted, Notes notes) {
        this.storage = storage;
        this.isWanted = isWanted;
        this.notes = notes;
    }

    /** By the names of the entities. Their sightings go from the oldest folder to the newest, and end with the root. */
    static Map<String, List<Sighting>> of(
            Storage storage, String root, List<Entry> entries, Predicate<String> isWanted, Notes notes) {
        LinkSurvey survey = new LinkSurvey(storage, isWanted, notes);
        List<TimeFolder> folders = TimeFolder.among(entries);
        Instant openFrom = Changelog.read(storage, root).openFrom(folders);
        Sampler.spread(folders.stream()
                        .filter(folder -> folder.time().isBefore(openFrom))
                        .toList())
                .forEach(folder -> survey.read(folder.path(), folder));
        survey.read(root, null);
        return survey.entities;
    }

    private void read(String path, @Nullable TimeFolder folder) {
        try {
            TimeFolder.modelIn(storage, path).ifPresent(model -> {
                Set<String> present = folder == null
                        ? Set.of()
                        : storage.list(path).orElse(List.of()).stream()
                                .map(Entry::name)
                                .collect(toSet());
                new ModelJson(storage, model).eachEntity((name, attributes) -> {
                    if (!attributes.isEmpty() && isWanted.test(name)) {
                        List<Attribute> shared =
                                distinct.computeIfAbsent(attributes, first -> budget.take(model.path(), attributes));
                        budget.take(model.path(), List.of(new Attribute(name, "")));
                        entities.computeIfAbsent(name, first -> new ArrayList<>())
                                .add(new Sighting(folder, model, shared, present.contains(name)));
                    }
                });
            });
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            notes.add(e.failure().message());
        }
    }
}
