package dev.highwater.store.history;

import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;

/** A commit's part in a history whose versions are the changes themselves, each with a time of its own. */
final class ChangeHistory implements CommitParticipant {
    private final boolean isNew;

    private ChangeHistory(boolean isNew) {
        this.isNew = isNew;
    }

    /** Places all that was read, before the comparison takes the changes that lose out of staging. */
    static ChangeHistory begin(Versions versions, Intake intake, Staging staging) {
        HistoryTables tables = new HistoryTables(versions);
        boolean isNew = !tables.exist();
        if (isNew) {
            tables.create();
        }
        HistoryFiles.Sources sources = new HistoryFiles(versions).enter(intake.files());
        boolean reshaped = !isNew && reshape(versions, sources);
        new HistoryState(HistoryState.rankingOf(versions.spec()), null).save(versions.session(), versions.main());

        Incoming incoming = new Incoming(versions);
        incoming.begin();
        intake.copied().ifPresent(copied -> {
            Sql rows = incoming.changesOf(copied.table().name(), false);
            if (isNew && copied.holdsKeysOnce()) {
                versions.session()
                        .run(versions.sql(
                                        "insert into {history} ({change}, _hw_valid_from) select {change}, _hw_at from ({rows}) copied")
                                .with("rows", rows));
            } else {
                incoming.add(rows);
            }
        });
        if (isNew) {
            tables.index();
        }
        Sql staged = incoming.changesOf(staging.changes(), true);
        incoming.add(staged);
        if (reshaped) {
            incoming.touchAll();
        }
        if (!isNew) {
            replaceFormer(versions, sources);
        }
        if (versions.spec().isChangeLog()) {
            new HistoryTruncates(versions).apply(staged, sources.again());
        }
        new Placement(versions).place();
        return new ChangeHistory(isNew);
    }

    /** A change that outranks its key's open version also wins in the table, so only other keys can differ. */
    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Versions versions = new Versions(session, change.table());
        OpenVersions open = new OpenVersions(versions);
        long astray;
        if (change.coversTable() || change.scope().isPresent()) {
            boolean hasSameChanges = isNew && change.difference().isEmpty();
            astray = hasSameChanges ? 0 : open.compareAll(versions.sql("select * from {table}"));
        } else {
            astray = open.compare(versions.sql("""
                    select {key} from _hw_keys where not _hw_appends or {mayLackValues}
                    union all
                    ({written} except select {key} from _hw_keys)""")
                    .with("mayLackValues", Boolean.toString(versions.spec().hasUnchangedValues()))
                    .with("written", change.difference().orElseThrow().keys()));
        }
        if (astray > 0) {
            new Alignment(versions).align();
        }
    }

    /** Carries the history over an edit, and says whether stored changes were altered for it. */
    private static boolean reshape(Versions versions, HistoryFiles.Sources sources) {
        HistoryTables tables = new HistoryTables(versions);
        boolean lostHidden = tables.restoreHidden();
        tables.addColumns();
        boolean ranksAlike = !lostHidden
                && HistoryState.load(versions.session(), versions.main())
                        .filter(state -> state.ranking().equals(HistoryState.rankingOf(versions.spec())))
                        .isPresent();
        if (ranksAlike && !tables.needOtherTypes()) {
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
        tables.convert();
        return true;
    }

    private static void replaceFormer(Versions versions, HistoryFiles.Sources sources) {
        List<Integer> outdated = sources.initial().isEmpty() ? List.of() : new HistoryFiles(versions).outdated();
        if (versions.spec().isChangeLog() && !outdated.isEmpty()) {
            new Freezing(versions).freezeBefore(sources.initial(), outdated);
        }
        if (!sources.again().isEmpty() || !outdated.isEmpty()) {
            new Incoming(versions).replaceFormer(sources, outdated);
        }
    }
}
