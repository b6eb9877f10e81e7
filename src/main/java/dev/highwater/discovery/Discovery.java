package dev.highwater.discovery;

import dev.highwater.definition.TableDefinition;
import dev.highwater.format.CsvHints;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Note;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Recognition;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.Limits;
import dev.highwater.model.Producer;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Definitions that can be posted as they are, and what their user should know about them.
 *
 * @param producers for those tables and drafts whose producer was recognised
 */
public record Discovery(List<TableDefinition> tables, List<Note> notes, List<Recognition> producers) {

    /** What wrote the files of the table or draft of that name. */
    public Optional<Producer> producerOf(String table) {
        return producers.stream()
                .filter(recognition -> recognition.table().equals(table))
                .map(Recognition::producer)
                .findFirst();
    }

    private static Discovery of(Findings findings) {
        return new Discovery(findings.tables(), findings.notes(), findings.producers());
    }

    /** @param defined the source's tables, whose names are taken */
    static Discovery of(Lake lake, Entry start, List<TableSpec> defined, Limits limits) {
        return of(Search.of(lake, defined, limits, CsvHints.NONE), start);
    }

    static Discovery of(Search search, Entry start) {
        List<Proposer> proposers = InputKinds.proposers(search);
        Optional<Explorer.Root> around =
                tableAround(search.storage(), start.path(), proposers).or(() -> rootAround(start, proposers));
        if (around.isPresent()) {
            around.get().proposer().proposeAt(around.get().folder());
        } else if (start instanceof Entry.File file) {
            if (proposers.stream().noneMatch(proposer -> proposer.proposeDescribedBy(file))) {
                proposers.forEach(proposer -> proposer.proposeAlone(file));
            }
        } else {
            Explorer.Terrain terrain = search.explorer().explore(start.path(), proposers);
            for (Proposer proposer : proposers) {
                terrain.roots().stream()
                        .filter(root -> root.proposer().equals(proposer))
                        .forEach(root -> proposer.proposeAt(root.folder()));
                proposer.proposeAmong(start.path(), terrain);
            }
        }
        return of(search.findings());
    }

    /** Looks at the files of one input alone, which are written as the hints say. */
    static Discovery again(Lake lake, Input input, CsvHints hints, Limits limits, Instant now) {
        // Without the catalog, whose other tables are not asked for.
        Search search = Search.of(Lake.of(lake.storage()), List.of(), limits, hints);
        Proposer proposer = InputKinds.proposer(input.type(), search);
        if (input instanceof Input.Hourly hourly) {
            proposer.proposeAt(hourly.root());
        } else {
            Proposer loose = input instanceof Input.Changes ? InputKinds.proposer(InputType.FILESET, search) : proposer;
            List<Entry.File> files = InputKinds.open(lake, input).list(HourWindow.asOf(input, now)).files().stream()
                    .map(LakeFile::file)
                    .toList();
            Explorer.Terrain terrain = new Explorer.Terrain(List.of(), Sampler.spread(files), List.of());
            files.stream()
                    .findFirst()
                    .flatMap(proposer::rootAround)
                    .ifPresentOrElse(proposer::proposeAt, () -> loose.proposeAmong("", terrain));
        }
        return of(search.findings());
    }

    private static Optional<Explorer.Root> rootAround(Entry start, List<Proposer> proposers) {
        return proposers.stream()
                .flatMap(proposer -> proposer.rootAround(start).map(root -> new Explorer.Root(root, proposer)).stream())
                .findFirst();
    }

    /** Only its metadata says which of such a table's files and rows count, so no part of one is a file set. */
    private static Optional<Explorer.Root> tableAround(Storage storage, String path, List<Proposer> proposers) {
        for (String folder = path; !folder.isEmpty(); ) {
            folder = Entry.folderOf(folder);
            String prefix = folder.isEmpty() ? "" : folder + "/";
            for (Proposer proposer : proposers) {
                if (proposer.ownsFolder(
                        folder, name -> storage.list(prefix + name).isPresent())) {
                    return Optional.of(new Explorer.Root(folder, proposer));
                }
            }
        }
        return Optional.empty();
    }
}
