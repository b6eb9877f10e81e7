package dev.highwater.input.hourly;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.LastUpdatedFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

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
        HourlyFiles files = HourlyFiles.find(search.explorer(), root, notes);
        HourlySample sample = HourlySample.of(files, sampler, notes);
        if (sample.files().stream().allMatch(file -> file.role() == FileRole.DELETES)) {
            notes.add("No table is proposed for %s: it has no %s file to learn its columns from"
                    .formatted(root.isEmpty() ? "the source" : root, FileFormat.titles("or")));
            return;
        }
        Content content = Content.of(sample.outlines(), sample.files(), notes);

        Optional<ProposedColumn> stamp = new LastUpdatedFinder(sample.files()).find(content.columns());
        List<ColumnDefinition> further = new ArrayList<>();
        String lastUpdated;
        if (stamp.isPresent()) {
            content = content.replacing(stamp.get().asLastUpdated());
            lastUpdated = stamp.get().name();
            if (!LastUpdatedFinder.isEvident(stamp.get())) {
                notes.about(
                        lastUpdated, "It is proposed as lastUpdated. Check that it rises with each change of a row");
            }
        } else {
            lastUpdated = ColumnNames.propose("last_updated", content.names());
            further.add(standIn(lastUpdated, notes));
        }

        KeyFinder keys = new KeyFinder(Entry.nameOf(root), content.columns(), lastUpdated, sample.files());
        List<ProposedColumn> key = keys.find().orElse(List.of());
        for (ProposedColumn column : key) {
            content = content.replacing(column.asKey());
        }
        List<String> keyNames = key.stream().map(ProposedColumn::name).toList();
        TableDefinition definition = content.define(input(root, files), further, keyNames, lastUpdated, notes);
        if (key.isEmpty()) {
            notes.withDraft(
                    definition,
                    ("No key was found: none of the columns that the Deletes files allow, alone or together, is unique"
                                    + " and never null in a sample of %d rows. Choose the columns that identify a record"
                                    + " as the draft's primaryKey")
                            .formatted(keys.rowCount()));
            return;
        }
        notes.add("The key (%s) was judged on a sample: it is unique and never null in %d rows. Check that it always is"
                .formatted(String.join(", ", keyNames), keys.rowCount()));
        findings.offer(definition, table -> sampler.tryOut(table, sample.tried(), notes), notes);
    }

    /** With the same time on every upsert, the order of the hour folders decides. */
    private static ColumnDefinition standIn(String name, Notes notes) {
        notes.about(
                name,
                "No column says when a row changed, so this one stands in, with the same time in every row. The"
                        + " latest hour then wins, but a key that is deleted never comes back. If the files do have"
                        + " such a column, make it a datetime, name it in lastUpdated, and remove this one");
        JsonNode always = JsonNodeFactory.instance.stringNode(Instant.EPOCH.toString());
        return new ColumnDefinition(
                name, ColumnType.DATETIME, null, null, null, null, null, null, true, always, null, null);
    }

    private static InputDefinition input(String root, HourlyFiles files) {
        FileFormat usual = files.formatOf(FileRole.UPSERTS);
        Function<FileRole, @Nullable FileFormat> override =
                role -> files.formatOf(role) == usual ? null : files.formatOf(role);
        return InputDefinition.hourly(root, usual, override.apply(FileRole.FULL), override.apply(FileRole.DELETES));
    }
}
