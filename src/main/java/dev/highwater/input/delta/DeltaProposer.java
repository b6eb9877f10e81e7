package dev.highwater.input.delta;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.function.Predicate;

/** Proposes the table of a folder that has a Delta log, with the columns of its schema. */
public record DeltaProposer(Search search) implements Proposer {

    @Override
    public boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return hasSubfolder.test(DeltaLog.FOLDER);
    }

    @Override
    public void proposeAt(String root) {
        Findings findings = search.findings();
        Sampler sampler = search.sampler();
        if (!findings.admits(root, sampler)) {
            return;
        }
        DeltaSnapshot snapshot;
        try {
            snapshot = DeltaLog.list(search.storage(), root).snapshot();
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            findings.general()
                    .add("%s is a Delta table that cannot be loaded. %s"
                            .formatted(
                                    root.isEmpty() ? "The source" : root,
                                    e.failure().message()));
            return;
        }
        Notes notes = findings.newTable(Entry.nameOf(root));
        notes.add(("Its columns are those of version %d of the Delta table. It loads without a key; with a primaryKey,"
                        + " changed rows count as updated")
                .formatted(snapshot.position().version()));
        List<ColumnDefinition> columns = snapshot.schema().propose(notes);
        List<LakeFile> tried = Sampler.spread(snapshot.listing().files());
        tried.forEach(file -> sampler.charge(file.file()));
        TableDefinition definition =
                TableDefinition.of(notes.table(), InputDefinition.delta(root), null, columns, null, null);
        findings.offer(definition, table -> sampler.tryOut(table, tried, notes), notes);
    }
}
