package dev.highwater.run;

import dev.highwater.compute.FileProgress;
import dev.highwater.plan.HourWindow;
import dev.highwater.plan.Survey;
import dev.highwater.store.Difference;
import dev.highwater.store.Effect;
import dev.highwater.store.LoadSession;
import dev.highwater.store.Losers;
import dev.highwater.store.Merge;
import dev.highwater.store.NewTable;
import dev.highwater.store.PartitionStates;
import dev.highwater.store.Staging;
import dev.highwater.table.LedgerEntry;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds a table that does not exist yet, unseen, and publishes it with all its rows. */
final class FirstLoad {

    private final Run run;
    private final LoadSession session;

    FirstLoad(Run run) {
        this.run = run;
        this.session = run.session();
    }

    void run() {
        HourWindow window = run.allHours();
        Survey survey = Survey.of(run.list(window), window, List.of(), LedgerEntry.UsedIds.NONE);
        Reading reading = new Reading(run, survey.files());
        Staging staging = reading.staging();
        NewTable table = new NewTable(session, staging);
        if (!run.job().readOnly()) {
            session.transaction(table::create);
        }
        boolean copies =
                !run.job().readOnly() && NewTable.takesCopy(reading.target().spec());
        Map<Boolean, List<FileProgress>> byCopied = run.progress().expect(survey.files()).stream()
                .collect(Collectors.partitioningBy(
                        file -> copies && file.file().listed().hour() == null));
        reading.load(byCopied.getOrDefault(true, List.of()), staging.toUnpublished(), List.of());
        reading.load(byCopied.getOrDefault(false, List.of()), staging.toChanges(), List.of());
        reading.addPartitions(staging.unpublished());
        new Commit(run, survey, window, reading).of(stamp -> {
            run.ledger().clear();
            reading.record(stamp);
            long rows = copies ? completeCopied(table, reading) : fill(table, reading);
            return new Change(new Effect(rows, 0, 0), () -> {
                table.publish();
                new PartitionStates(session, reading.target()).recount(stamp);
                return rows;
            });
        });
    }

    private long completeCopied(NewTable table, Reading reading) {
        Staging staging = reading.staging();
        Losers.Duplicates duplicates = table.indexCopied();
        reading.judge(duplicates);
        long rows = reading.stagedIn(staging.toUnpublished()) - duplicates.removed();
        if (reading.stagedIn(staging.toChanges()) == 0) {
            return rows;
        }
        Difference hours = new Merge(session, staging, staging.unpublished()).difference();
        hours.apply();
        return rows + hours.effect().inserted() - hours.effect().deleted();
    }

    private long fill(NewTable table, Reading reading) {
        reading.judge(Losers.removeFrom(session, reading.staging()));
        return run.job().readOnly() ? Losers.countSurvivors(session, reading.staging()) : table.fillFromStaging();
    }
}
