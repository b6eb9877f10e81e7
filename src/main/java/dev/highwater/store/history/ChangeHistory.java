package dev.highwater.store.history;

import dev.highwater.model.LedgerEntry;
import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;
import java.util.Optional;

/** A commit's part in a history whose versions are the changes themselves, each with a time of its own. */
final class ChangeHistory implements CommitParticipant {
    private final Versions versions;
    private final boolean isNew;
    private final HistoryFiles.Sources sources;
    /** The ledger's ids of the files whose changes have all been placed. */
    private final List<Integer> placedFiles;

    /** Places all that was read, before the comparison takes the changes that lose out of staging. */
    ChangeHistory(Versions versions, Intake intake, Staging staging) {
        this.versions = versions;
        HistoryFiles files = new HistoryFiles(versions);
        isNew = !new HistoryTables(versions).exist();
        if (isNew) {
            files.clear();
        }
        sources = files.enter(intake.files());
        placedFiles = sources.again().isEmpty() ? LedgerEntry.ids(intake.files()) : List.of();
        Optional<Intake.Copied> seed = intake.copied().filter(copied -> isNew && copied.holdsKeysOnce());
        if (isNew) {
            create(seed);
        }
        boolean reshaped = !isNew && reshape();
        new HistoryState(HistoryState.rankingOf(versions.spec()), null).save(versions.session(), versions.main());
        place(staging, seed.isPresent() ? Optional.empty() : intake.copied(), reshaped);
    }

    /** A change that outranks its key's open version also wins in the table, so only other keys can differ. */
    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Versions written = new Versions(session, change.table());
        OpenVersions open = new OpenVersions(written);
        long astray;
        if (change.coversTable() || change.scope().isPresent()) {
            boolean hasSameChanges = isNew && change.difference().isEmpty();
            astray = hasSameChanges ? 0 : open.compareAll(written.sql("select * from {table}"));
        } else {
            astray = open.compare(written.sql("""
                    select * from _hw_suspects
                    union all select {key} from _hw_keys where not _hw_appends or {mayLackValues}
                    union all {unplaced}""")
                    .with("mayLackValues", Boolean.toString(written.spec().hasUnchangedValues()))
                    .with("unplaced", change.difference().orElseThrow().keysOutside(placedFiles)));
        }
        if (astray > 0) {
            new Alignment(written).align();
        }
    }

    private void place(Staging staging, Optional<Intake.Copied> copied, boolean reshaped) {
        Incoming incoming = new Incoming(versions);
        incoming.begin();
        versions.keep("_hw_suspects", Sql.text("select * from _hw_touched"));
        Sql staged = incoming.changesOf(staging.changes(), true, sources);
        List<Integer> outdated =
                isNew || sources.initial().isEmpty() ? List.of() : new HistoryFiles(versions).outdated();
        boolean replaces = !sources.again().isEmpty() || !outdated.isEmpty();
        Appending appending = new Appending(versions, staging);
        if (!reshaped && !replaces && copied.isEmpty() && appending.isPossible()) {
            appending.append(staged);
        } else {
            copied.ifPresent(
                    rows -> incoming.add(incoming.changesOf(rows.table().name(), false, sources)));
            incoming.add(staged);
        }
        Freezing freezing = new Freezing(versions);
        if (reshaped) {
            incoming.touchAll();
            freezing.yieldToIncoming(sources.initial());
        }
        boolean isExportedAnew = versions.spec().isChangeLog() && !outdated.isEmpty();
        if (isExportedAnew) {
            freezing.freezeBefore(sources.newInitial(), outdated);
        }
        if (replaces) {
            incoming.replaceFormer(sources, outdated);
        }
        if (reshaped || isExportedAnew) {
            freezing.endOvertaken();
        }
        if (versions.spec().isChangeLog()) {
            new HistoryTruncates(versions).apply(staged, sources.again());
        }
        new Placement(versions).place();
    }

    /** Rows that were copied straight into the table are its first versions as they are. */
    private void create(Optional<Intake.Copied> seed) {
        HistoryTables tables = new HistoryTables(versions);
        seed.ifPresentOrElse(
                copied -> tables.createFrom(
                        new Incoming(versions).changesOf(copied.table().name(), false, sources)),
                tables::create);
        tables.index();
    }

    /** Carries the history over an edit, and says whether stored changes were altered for it. */
    private boolean reshape() {
        HistoryTables tables = new HistoryTables(versions);
        boolean lostHidden = tables.restoreHidden();
        tables.addColumns();
        boolean ranksAlike = !lostHidden
                && HistoryState.load(versions.session(), versions.main())
                        .ranking()
                        .equals(HistoryState.rankingOf(versions.spec()));
        if (ranksAlike && !new Conversion(versions).isNeeded()) {
            return false;
        }
        for (String table : List.of("{history}", "{hidden}")) {
            versions.session()
                    .run(versions.sql("delete from " + table + " where _hw_source = any({again})")
                            .bindIds("again", sources.again()));
        }
        if (!ranksAlike) {
            new Freezing(versions).freezeAll();
        }
        new Conversion(versions).convert();
        return true;
    }
}
