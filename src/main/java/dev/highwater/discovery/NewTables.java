package dev.highwater.discovery;

import static java.util.Objects.requireNonNull;

import dev.highwater.definition.Fields;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.InputPlace;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.propose.Note;
import dev.highwater.input.propose.Recognition;
import dev.highwater.input.propose.Search;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Violations;
import dev.highwater.storage.Lake;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/**
 * Discovers the tables that a source lacks. A proposal that shares a file with a defined table is left out, whatever its
 * pattern or kind. Only the walk through the lake is bounded, so this is not for a request to a service.
 */
public final class NewTables {

    private final Lake lake;
    private final List<TableDefinition> defined;
    private final List<InputPlace> definedPlaces;
    private final Map<String, String> readElsewhere;
    private final Supplier<Map<String, TableDefinition>> readers = SingletonSupplier.of(this::readersByFile);

    private NewTables(Lake lake, List<TableDefinition> defined, Map<String, String> readElsewhere) {
        this.readElsewhere = readElsewhere;
        this.lake = lake;
        this.defined = defined;
        this.definedPlaces = defined.stream().map(NewTables::placeOf).toList();
    }

    /**
     * The notes also tell which files a defined table misses, under that table's name.
     *
     * @param readElsewhere the files that tables of other sources read, each with that table's name
     */
    public static Discovery in(
            Lake lake, String path, List<TableDefinition> defined, Map<String, String> readElsewhere, Limits limits) {
        Discovery all = Discovery.of(
                Search.ofAllTables(lake, limits), new Browser(lake.storage()).locate(path, new Violations()));
        return new NewTables(lake, defined, readElsewhere).among(all);
    }

    private Discovery among(Discovery all) {
        List<TableDefinition> proposals = Stream.concat(
                        all.tables().stream(),
                        all.notes().stream().map(Note::draft).filter(Objects::nonNull))
                .toList();
        Set<String> proposed = new HashSet<>();
        List<String> wanted = new ArrayList<>();
        List<Note> notes = new ArrayList<>();
        for (TableDefinition proposal : proposals) {
            proposed.add(nameOf(proposal));
            if (isNew(proposal, notes)) {
                wanted.add(nameOf(proposal));
            }
        }
        Map<String, String> names = freeNames(wanted);
        for (Note note : all.notes()) {
            String name = names.get(note.table());
            if (name != null) {
                notes.add(new Note(
                        name, note.column(), note.message(), note.draft() == null ? null : named(note.draft(), name)));
            } else if (!proposed.contains(note.table())) {
                notes.add(new Note(null, null, note.message(), null));
            }
        }
        return new Discovery(
                all.tables().stream()
                        .filter(table -> names.containsKey(table.name()))
                        .map(table -> named(table, requireNonNull(names.get(table.name()))))
                        .toList(),
                notes,
                all.producers().stream()
                        .filter(known -> names.containsKey(known.table()))
                        .map(known -> new Recognition(requireNonNull(names.get(known.table())), known.producer()))
                        .toList());
    }

    private boolean isNew(TableDefinition proposal, List<Note> notes) {
        if (defined.isEmpty() && readElsewhere.isEmpty()) {
            return true;
        }
        // This needs no listing, which an empty or damaged table has none of.
        InputPlace place = placeOf(proposal);
        if (definedPlaces.stream().anyMatch(each -> each.coversAlike(place))) {
            return false;
        }
        List<String> files = filesOf(lake, proposal);
        Optional<TableDefinition> reader =
                files.stream().map(readers.get()::get).filter(Objects::nonNull).findFirst();
        if (reader.isPresent()) {
            remark(reader.get(), proposal, files).ifPresent(notes::add);
            return false;
        }
        Optional<String> taken =
                files.stream().filter(readElsewhere::containsKey).findFirst();
        taken.map(file -> "No table is made of %s and the files like it, since %s of another source reads it"
                        .formatted(file, readElsewhere.get(file)))
                .ifPresent(message -> notes.add(new Note(null, null, message, null)));
        return taken.isEmpty();
    }

    private Optional<Note> remark(TableDefinition table, TableDefinition proposal, List<String> files) {
        List<String> unread =
                files.stream().filter(file -> !readers.get().containsKey(file)).toList();
        if (unread.isEmpty() && inputOf(table).type() == inputOf(proposal).type()) {
            return Optional.empty();
        }
        String input = StoredJson.write(inputOf(proposal));
        String message = unread.isEmpty()
                ? "Its files now look like %s. Discovery would give it the input %s"
                        .formatted(proposal.spec().input().type().phrase(), input)
                : "No table reads %s%s, which may belong to this one. Discovery would now give it the input %s"
                        .formatted(
                                unread.get(0),
                                unread.size() == 1 ? "" : " and %d more".formatted(unread.size() - 1),
                                input);
        return Optional.of(new Note(table.name(), null, message, null));
    }

    private Map<String, TableDefinition> readersByFile() {
        Map<String, TableDefinition> byFile = new HashMap<>();
        defined.forEach(table -> filesOf(lake, table).forEach(file -> byFile.putIfAbsent(file, table)));
        return byFile;
    }

    /** Those of any hour, ready or not. */
    public static List<String> filesOf(Lake lake, TableDefinition table) {
        try {
            Listing listing = InputKinds.open(lake, table.spec().input()).list(HourWindow.ALL);
            return Stream.concat(listing.files().stream(), listing.waiting().files().stream())
                    .map(LakeFile::path)
                    .toList();
        } catch (HighwaterException reportedByItsRefresh) {
            return List.of();
        }
    }

    private Map<String, String> freeNames(List<String> wanted) {
        Set<String> ofDefined = new HashSet<>();
        defined.forEach(table -> ofDefined.add(nameOf(table)));
        Set<String> taken = new HashSet<>(ofDefined);
        taken.addAll(wanted);
        Map<String, String> names = new HashMap<>();
        for (String name : wanted) {
            String free = name;
            for (int number = 2; ofDefined.contains(name) && !taken.add(free); number++) {
                free = Fields.numbered(name, number);
            }
            names.put(name, free);
        }
        return names;
    }

    private static TableDefinition named(TableDefinition table, String name) {
        return StoredJson.read(StoredJson.tree(table).put("name", name).toString(), TableDefinition.class);
    }

    private static String nameOf(TableDefinition table) {
        return requireNonNull(table.name());
    }

    private static InputPlace placeOf(TableDefinition table) {
        return InputPlace.of(StoredJson.tree(table));
    }

    private static InputDefinition inputOf(TableDefinition table) {
        return requireNonNull(table.input());
    }
}
