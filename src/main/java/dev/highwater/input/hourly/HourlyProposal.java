package dev.highwater.input.hourly;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.CsvDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.value.TimeNumber;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.DeleteCheck;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.LastUpdatedFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Grain;
import dev.highwater.model.InputType;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Makes the definition of one hourly table from its sample, and tries it. */
record HourlyProposal(String root, HourlyFiles files, HourlySample sample, Sampler sampler, Notes notes) {

    private static final int MAX_TIMES_MEASURED = 16;
    private static final long END_OF_1970 = Duration.ofDays(365).toSeconds();

    TableDefinition define() {
        Content content = Content.of(sample.outlines(), sample.files(), notes);
        InputDefinition input = input(content.csv());
        Optional<ProposedColumn> stamp = chooseLastUpdated(content, input);
        String lastUpdated =
                stamp.map(ProposedColumn::name).orElse(ColumnNames.propose("last_updated", content.names()));
        KeyFinder keys = keyFinder(content, lastUpdated);
        List<ProposedColumn> key = keys.find().orElse(List.of());
        if (key.isEmpty()) {
            notes.decide(
                    ("No key was found: none of the columns that the Deletes files allow, alone or together, is unique"
                                    + " and never null in a sample of %d rows. Choose the columns that identify a record"
                                    + " as the draft's primaryKey")
                            .formatted(keys.rowCount()));
        } else {
            keys.review(key, notes);
        }
        List<ColumnDefinition> further = stamp.isPresent() ? List.of() : List.of(standIn(lastUpdated));
        return typed(content, key, stamp.stream().toList()).define(input, further, namesOf(key), lastUpdated, notes);
    }

    void tryOut(TableSpec table) {
        files.unwanted().stream()
                .findFirst()
                .ifPresent(file -> notes.decide(
                        "The table also picks %s, which seems to be a copy, or to hold none of its rows. Move it away, or start its name with _"
                                .formatted(file.path())));
        sampler.tryOut(table, sample.tried(), notes);
        requireOneUnit(table);
        DeleteCheck check = sampler.checkDeletes(table, files.all(), files.isAll());
        // A writer may well delete a key that it never exported, but not only such keys.
        Optional<DeleteCheck.Outcome> fault =
                check.faulty().stream().max(Comparator.comparing(DeleteCheck.Outcome::isInOtherOrder));
        if (fault.isPresent()) {
            String message = fault.get().path() + ": " + fault.get().fault(table);
            if (fault.get().isInOtherOrder() || check.matchesNothing()) {
                notes.decide(message);
            } else {
                notes.add(message);
            }
        } else if (check.matchesNothing()
                && !sample.hasHeader(FileRole.DELETES)
                && table.primaryKey().size() > 1) {
            notes.decide(
                    ("The Deletes files have no header, and none of their keys is among the rows that were read, so it is not known"
                                    + " which columns they hold. Check that primaryKey (%s) names their fields, in their order")
                            .formatted(String.join(", ", table.primaryKey())));
        } else if (check.matchesNothing()) {
            notes.add(
                    "No deleted key is among the rows that were read, which are only a part. Check that the Deletes files write keys as the others do");
        }
    }

    /** Read in too small a unit, the time of a delete lies in 1970, and loses to every row. */
    private void requireOneUnit(TableSpec table) {
        int slot = table.indexOf(table.lastUpdated());
        Column stamp = table.columns().get(slot);
        if (TimeNumber.named(stamp.datePattern()).isEmpty()) {
            return;
        }
        for (LakeFile file : Sampler.spread(files.of(FileRole.DELETES))) {
            sampler.observe(table, file, row -> {
                if (!row.isNull(slot) && row.epochSecond(slot) < END_OF_1970) {
                    notes.decide(
                            stamp.name(),
                            "Read as %s, the times in %s lie in 1970, so they delete nothing. Have all files written in one unit"
                                    .formatted(stamp.datePattern(), file.path()));
                }
            });
        }
    }

    /** Following rows through the hours takes a key, and finding that takes a first guess at this column. */
    private Optional<ProposedColumn> chooseLastUpdated(Content content, InputDefinition input) {
        LastUpdatedFinder byNames = new LastUpdatedFinder(sample.files());
        String guessed =
                byNames.find(content.columns()).map(ProposedColumn::name).orElse("");
        List<ProposedColumn> key = keyFinder(content, guessed).find().orElse(List.of());
        List<ProposedColumn> free = content.columns().stream()
                .filter(column -> !key.contains(column))
                .toList();
        List<ProposedColumn> times =
                byNames.candidates(free).stream().limit(MAX_TIMES_MEASURED).toList();
        if (times.isEmpty()) {
            return Optional.empty();
        }
        TableSpec probe = typed(
                        content,
                        key,
                        times.stream()
                                .filter(column -> column.openDates().isEmpty())
                                .toList())
                .definition(notes.table(), input, List.of(), namesOf(key), null)
                .spec();
        LastUpdatedFinder finder = new LastUpdatedFinder(
                sample.files(), TrendMeter.measure(probe, namesOf(times), sample.tried(), sampler));
        Optional<ProposedColumn> chosen = finder.find(free);
        chosen.ifPresent(column -> finder.review(column, free, notes));
        return chosen;
    }

    private KeyFinder keyFinder(Content content, String lastUpdated) {
        return new KeyFinder(Entry.nameOf(root), content.columns(), lastUpdated, sample.files());
    }

    /** With the same time on every upsert, the order of the hour folders decides. */
    private ColumnDefinition standIn(String name) {
        notes.decide(("No column says when a row changed, so %s stands in, with the same time in every row. The"
                        + " latest hour then wins, but a key that is deleted never comes back. If the files do have"
                        + " such a column, make it a datetime, name it in lastUpdated, and remove the stand-in")
                .formatted(name));
        JsonNode always = JsonNodeFactory.instance.stringNode(Instant.EPOCH.toString());
        return new ColumnDefinition(
                name, ColumnType.DATETIME, null, null, null, null, null, null, true, always, null, null, null, null);
    }

    private InputDefinition input(@Nullable CsvDefinition csv) {
        FileFormat usual = files.formatOf(FileRole.UPSERTS);
        Function<FileRole, @Nullable FileFormat> format =
                role -> files.formatOf(role) == usual ? null : files.formatOf(role);
        boolean usualHeader = csv == null || !Boolean.FALSE.equals(csv.header());
        Function<FileRole, @Nullable Boolean> header = role ->
                (files.formatOf(role) != FileFormat.CSV || sample.hasHeader(role) == usualHeader) ? null : !usualHeader;
        if (files.extensions() != null) {
            notes.add("Its files lack the usual extensions, so input.extensions is set to "
                    + String.join(", ", files.extensions()));
        }
        return new InputBuilder(InputType.HOURLY)
                .root(root)
                .period(files.period() == Grain.HOUR ? null : files.period())
                .format(usual)
                .fullFormat(format.apply(FileRole.FULL))
                .deletesFormat(format.apply(FileRole.DELETES))
                .fullHeader(header.apply(FileRole.FULL))
                .upsertsHeader(header.apply(FileRole.UPSERTS))
                .deletesHeader(header.apply(FileRole.DELETES))
                .extensions(files.extensions())
                .build();
    }

    private static Content typed(Content content, List<ProposedColumn> key, List<ProposedColumn> times) {
        Content typed = content;
        for (ProposedColumn column : key) {
            typed = typed.replacing(column.asKey());
        }
        for (ProposedColumn column : times) {
            typed = typed.replacing(column.asLastUpdated());
        }
        return typed;
    }

    private static List<String> namesOf(List<ProposedColumn> columns) {
        return columns.stream().map(ProposedColumn::name).toList();
    }
}
