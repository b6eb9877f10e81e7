package dev.highwater.run;

import dev.highwater.input.Listing;
import dev.highwater.load.Progress;
import dev.highwater.model.Warning;
import dev.highwater.store.diff.Effect;
import dev.highwater.store.ledger.FeedState;
import dev.highwater.store.ledger.Pause;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.LoadSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one transaction in which a run changes its table, and stores the state and the outcome that follow from that. */
record Commit(Run run, RefreshPlan plan, StagedLoad load) {

    void make() {
        LoadSession session = run.session();
        run.progress().enter(Progress.Phase.COMMITTING);
        session.transaction(() -> {
            run.job().claim().begin(session.jdbc());
            load.verify();
            Stamp stamp = new Stamp(run.job().refreshId(), run.engine().clock().instant());
            TableWriter.Written written = run.writer().write(plan, load, stamp);
            // It may have been turned on while the files were read.
            RowSecurity.refuse(session, run.job().target());
            Conclusion conclusion = plan.conclude(load, written.rowCount());
            plan.save(run.writer(), conclusion, load, written.change());
            Outcome outcome = outcome(written.change().effect(), conclusion);
            run.writer().relocate();
            run.job().claim().complete(session.jdbc(), outcome);
        });
    }

    private Outcome outcome(Effect effect, Conclusion conclusion) {
        TableState next = conclusion.state();
        Listing listing = conclusion.diff().listing();
        boolean reportsCutoff = conclusion.diff().window().countsEarlier();
        List<Warning> warnings = new ArrayList<>(run.warnings());
        warnings.addAll(conclusion.warnings());
        new FutureTimestamps(run, load).inFiles().ifPresent(warnings::add);
        next.backfillWarning().ifPresent(warnings::add);
        Duration staleAfter = run.declared().policies().staleAfter();
        if (staleAfter != null) {
            Pause.of(run.session(), run.job().target().id())
                    .staleWarning(next, staleAfter, run.startedAt())
                    .ifPresent(warnings::add);
        }
        warnings.addAll(listing.ignored());
        return new Outcome(
                next.processedUntil(),
                load.files().size(),
                load.tally().records(),
                load.tally().badRows(),
                load.tally().checkFailures().named(load.target().spec().checks()),
                effect,
                reportsCutoff ? next.cutoff() : null,
                reportsCutoff ? listing.filesBeforeCutoff() : null,
                listing.filesWaiting(),
                warnings,
                conclusion.version().deltaVersion(),
                conclusion.version().icebergSnapshot(),
                newestCommit(),
                conclusion.verification(),
                conclusion.erasure());
    }

    private @Nullable Long newestCommit() {
        if (!run.job().isLive() || !run.declared().tracking().hasFeed()) {
            return null;
        }
        return FeedState.load(run.session(), run.job().target().id())
                .map(FeedState::lastCommit)
                .orElse(null);
    }
}
