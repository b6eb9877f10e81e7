package dev.highwater.input.hourly;

import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import java.util.List;

/** Proposes the table of a folder that has FullData. */
public record HourlyProposer(Search search) implements Proposer {

    /** Its two folders, and the files beside FullData. */
    @Override
    public Claim claim(String folder, List<Entry> entries) {
        boolean isRoot = entries.stream().anyMatch(entry -> entry.isFolder(Input.Hourly.FULL_FOLDER));
        List<Entry> claimed = entries.stream()
                .filter(entry -> entry.isFolder(Input.Hourly.FULL_FOLDER)
                        || entry.isFolder(Input.Hourly.INCREMENTAL_FOLDER)
                        || (isRoot && entry instanceof Entry.File))
                .toList();
        if (!isRoot && !claimed.isEmpty()) {
            search.findings()
                    .general()
                    .add("%s has IncrementalData but no FullData. Create that folder, even if empty, and discover again"
                            .formatted(folder.isEmpty() ? "The source" : folder));
        }
        return new Claim(isRoot, claimed);
    }

    @Override
    public void proposeAt(String root) {
        Findings findings = search.findings();
        Sampler sampler = search.sampler();
        if (!findings.admits(root, sampler)) {
            return;
        }
        Notes notes = findings.newTable(Entry.nameOf(root));
        HourlyFiles files = HourlyFiles.find(search, root, notes);
        HourlySample sample = HourlySample.of(files, sampler, notes);
        if (sample.files().stream().allMatch(file -> file.role() == FileRole.DELETES)) {
            notes.add("No table is proposed for %s: it has no %s file to learn its columns from"
                    .formatted(root.isEmpty() ? "the source" : root, FileFormat.titles("or")));
            return;
        }
        HourlyProposal proposal = new HourlyProposal(root, files, sample, sampler, notes);
        findings.offer(proposal.define(), proposal::tryOut, notes);
    }
}
