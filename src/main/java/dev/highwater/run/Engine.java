package dev.highwater.run;

import dev.highwater.load.Progress;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.LoadSession;
import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refreshes tables. Thread-safe. */
public record Engine(
        DataSource pool, Limits limits, Clock clock, HashSecret hashSecret, List<CommitParticipant> participants) {

    private static final Logger log = LoggerFactory.getLogger(Engine.class);

    /** Runs the job to its commit, or throws and leaves the table as it was. */
    public void run(Job job, Progress progress) {
        Leftovers leftovers = new Leftovers();
        try (LoadSession session = LoadSession.open(pool)) {
            progress.onCancel(session::cancel);
            Run run = Run.begin(this, job, session, progress, leftovers);
            RowSecurity.refuse(session, job.target());
            new CompanionTables(session, job.target().with(run.declared())).refuseTaken();
            try {
                RefreshPlan plan = job.command().plan(run);
                StagedLoad load = plan.load();
                if (plan.advances()) {
                    load.stageEarlierStates();
                }
                run.writer().addReplicaIdentity();
                new Commit(run, plan, load).make();
                plan.afterCommit();
            } catch (HighwaterException e) {
                throw run.listed().nameIn(e, job.storage());
            }
        } finally {
            job.loading().close();
            clear(leftovers);
        }
    }

    /** On a connection of its own, because the run's may be canceled or broken. */
    private void clear(Leftovers leftovers) {
        try {
            leftovers.clear(pool);
        } catch (RuntimeException e) {
            log.warn("Could not clear up after a refresh: {}", e.getMessage());
        }
    }
}
